package io.hopscd.core.model;

import io.hopscd.core.model.Trial.Trait;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A type 2 table as a source, whose rows come again with other ends and values. */
public final class DrawnRanges implements DrawnSource {
  private static final int DAYS = 14;

  private final int included;
  private final List<Load> loads = new ArrayList<>();

  public DrawnRanges(Dice dice) {
    included = dice.below(2);
    for (int load = 0; load < 6; load++) {
      List<Row> rows = new ArrayList<>();
      for (String key : KEYS) {
        for (int start = 2 * dice.below(6); start < DAYS - 4; ) {
          int days = dice.pick(0, 1, 2, 2, 4, DAYS);
          LocalDateTime till = days == DAYS ? null : DrawnSource.day(start + days - included);
          rows.add(
              new Row(
                  key,
                  days == 0 ? null : dice.pick("x", "y"),
                  "p",
                  DrawnSource.day(start),
                  0,
                  "u",
                  till));
          start += Math.max(2, days + days % 2) + 2 * dice.below(2);
        }
      }
      loads.add(new Load(null, rows));
    }
  }

  @Override
  public String settings() {
    return "endField:'till', endIncludes:'%s'".formatted(included == 1 ? "DAY" : "NOTHING");
  }

  @Override
  public List<Load> loads() {
    return loads;
  }

  private static Map<LocalDateTime, Row> latest(String key, List<Load> counted) {
    Map<LocalDateTime, Row> byStart = new HashMap<>();
    DrawnSource.rows(counted)
        .filter(row -> row.key().equals(key))
        .forEach(row -> byStart.put(row.time(), row));
    return byStart;
  }

  @Override
  public Load news(Load load, List<Load> counted) {
    return new Load(
        null,
        load.rows().stream()
            .filter(row -> !row.equals(latest(row.key(), counted).get(row.time())))
            .toList());
  }

  private boolean covers(Row row, LocalDateTime time) {
    return row != null && (row.till() == null || time.isBefore(row.till().plusDays(included)));
  }

  @Override
  public List<Change> changes(String key, List<Load> counted, Trial trial) {
    Map<LocalDateTime, Row> byStart = latest(key, counted);
    trial.note(
        Trait.MOVED_END,
        DrawnSource.rows(counted)
            .anyMatch(
                row ->
                    row.key().equals(key)
                        && !Objects.equals(row.till(), byStart.get(row.time()).till())));
    List<Change> changes = new ArrayList<>();
    Row holding = null;
    for (int day = 0; day <= DAYS; day++) {
      LocalDateTime time = DrawnSource.day(day);
      if (covers(byStart.get(time), time)) {
        trial.note(Trait.GAP_BETWEEN_RANGES, holding == null && !changes.isEmpty());
        holding = byStart.get(time);
        changes.add(holding.values(time));
      } else if (holding != null && !covers(holding, time)) {
        holding = null;
        changes.add(DrawnSource.delete(key, time, 0));
      }
    }
    return changes;
  }
}
