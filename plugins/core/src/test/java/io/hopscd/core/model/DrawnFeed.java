package io.hopscd.core.model;

import io.hopscd.core.model.Trial.Trait;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A database's log with truncates and a clock that steps back, or rows with their delete's time.
 */
public final class DrawnFeed implements DrawnSource {
  private final boolean timedDeletes;
  private final boolean logDecides;
  private final List<Load> loads = new ArrayList<>();

  public DrawnFeed(Dice dice) {
    timedDeletes = dice.chance(3);
    logDecides = !timedDeletes && !dice.chance(3);
    List<Row> log = new ArrayList<>();
    for (int position = 1; position <= 16; position++) {
      LocalDateTime time = DrawnSource.day(position / 2).plusHours(dice.pick(0, 0, -7, 5));
      String op = timedDeletes ? "u" : dice.pick("u", "u", "u", "u", "d", "t");
      LocalDateTime deleted =
          timedDeletes && dice.chance(3) ? time.plusDays(dice.pick(-2, 0, 1, 3)) : null;
      log.add(
          new Row(
              op.equals("t") ? null : dice.among(KEYS),
              dice.pick("x", "y", null),
              dice.pick("p", "q"),
              time,
              position,
              op,
              deleted));
    }
    for (int load = 0; load < 7; load++) {
      dice.shuffle(log);
      loads.add(new Load(null, List.copyOf(log.subList(0, 4))));
    }
  }

  @Override
  public String settings() {
    return "sequenceField:'pos', sequenceDecides:%s, ".formatted(logDecides)
        + (timedDeletes
            ? "deleteField:'till'"
            : "deleteField:'op', deleteCodes:'d', truncateCodes:'t'");
  }

  @Override
  public List<Load> loads() {
    return loads;
  }

  @Override
  public Load news(Load load, List<Load> counted) {
    return new Load(
        null,
        load.rows().stream()
            .filter(row -> DrawnSource.rows(counted).noneMatch(row::equals))
            .toList());
  }

  @Override
  public List<Change> changes(String key, List<Load> counted, Trial trial) {
    Comparator<Row> byPosition = Comparator.comparing(Row::position);
    List<Change> changes = new ArrayList<>();
    LocalDateTime latest = LocalDateTime.MIN;
    boolean exists = false;
    for (Row row :
        DrawnSource.rows(counted)
            .filter(row -> row.key() == null || row.key().equals(key))
            .sorted(
                logDecides ? byPosition : Comparator.comparing(Row::time).thenComparing(byPosition))
            .toList()) {
      if (row.key() == null && !exists) {
        continue;
      }
      trial.note(Trait.TRUNCATED_KEY, row.key() == null);
      trial.note(Trait.CLOCK_THAT_STEPS_BACK, row.time().isBefore(latest));
      trial.note(Trait.DELETE_AT_ITS_OWN_TIME, row.till() != null);
      latest = row.time().isAfter(latest) ? row.time() : latest;
      exists = row.op().equals("u") && (row.till() == null || row.till().isAfter(row.time()));
      changes.add(exists ? row.values(latest) : DrawnSource.delete(key, latest, row.position()));
      if (row.till() != null && !row.till().equals(row.time())) {
        changes.add(DrawnSource.delete(key, row.till(), row.position()));
      }
    }
    return changes;
  }
}
