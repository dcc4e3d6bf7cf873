package io.hopscd.core.fold;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.Dice;
import io.hopscd.core.model.HistoryCheck;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.Trial;
import io.hopscd.core.model.Trial.Trait;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Full extracts of source A, some after changes of it, beside changes of source B, with corrections
 * and undos. The model turns the extracts that count into changes.
 */
class RandomExtractsTest {
  private static final List<String> KEYS = List.of("k1", "k2");
  private static final int LAST_DAY_OF_CHANGES = 6;
  private static final String SETTINGS =
      "returningValue:'CORRECTION', attributes:[{name:'v', %s:'A,B'}, {name:'w', sources:'A', type:'%s'}],"
          + " conventions:{lastChangeColumn:'seen', sourceColumn:'origin', unit:'%s', markerRows:%s},"
          + " sources:[{name:'A', delivery:'%%s', deleteField:'gone', allowLargeDrop:true}, {name:'B'}]";

  private record Extract(LocalDateTime time, Map<String, Change> rows) {}

  private Trial trial;
  private Dice dice;
  private String settings;
  private MemoryDimension table;

  /** By the number of their load. */
  private final Map<Long, List<Change>> changes = new TreeMap<>();

  private final Map<Long, Extract> extracts = new TreeMap<>();
  private final Set<Long> undone = new HashSet<>();

  @Test
  void giveTheHistoryOfTheirChanges() {
    Trial.run(
        150,
        Map.of(
            Trait.ROW_AT_ITS_OWN_TIME,
            80,
            Trait.ROW_AT_THE_TIME_OF_ITS_EXTRACT,
            50,
            Trait.KEY_OF_CHANGES_ENDED_BY_AN_EXTRACT,
            10,
            Trait.UNDO_OF_A_SNAPSHOT,
            30),
        (seedTrial, seed) -> new RandomExtractsTest().run(seedTrial, seed));
  }

  private void run(Trial seedTrial, long seed) {
    trial = seedTrial;
    dice = new Dice(seed);
    settings =
        SETTINGS.formatted(
            dice.pick("sources", "precedence"),
            dice.pick("TYPE_2", "TYPE_1", "TYPE_3"),
            dice.pick("MICROSECOND", "DAY"),
            dice.chance(2));
    trial.describe(settings);
    table = new MemoryDimension(settings.formatted("CHANGES"));
    if (dice.chance(2)) {
      loadChanges(
          KEYS.stream()
              .flatMap(
                  key ->
                      Stream.of(
                          row(key, 1, false),
                          row(key, 2 + dice.below(LAST_DAY_OF_CHANGES - 1), dice.chance(4))))
              .toList());
    }
    table.redefine(settings.formatted("FULL_EXTRACT"));
    List<Integer> days = new ArrayList<>(List.of(8, 11, 14, 17, 20, 23));
    dice.shuffle(days);
    for (int day : days) {
      loadExtract(day);
      requireTheModel();
      if (dice.chance(3)) {
        loadChanges(
            List.of(
                new Change(
                    "B",
                    dice.among(KEYS),
                    day(day - 2),
                    0,
                    false,
                    Map.of("v", dice.pick("x", "z")))));
      } else if (dice.chance(3)) {
        undo(
            dice.among(
                Stream.concat(extracts.keySet().stream(), changes.keySet().stream()).toList()));
      }
      requireTheModel();
    }
  }

  private static LocalDateTime day(int day) {
    return LocalDateTime.of(2024, 1, day, 0, 0);
  }

  private Change row(String key, int day, boolean delete) {
    Map<String, String> values = new TreeMap<>();
    if (!delete) {
      values.put("v", dice.pick("x", "x", "y", null));
      values.put("w", dice.pick("p", "p", "p", "q"));
    }
    return new Change("A", key, day(day), 0, delete, values);
  }

  private void loadChanges(List<Change> load) {
    trial.begin("load " + load.stream().map(change -> change.key() + " " + change).toList());
    // The extracts' source has an input only when it delivers one.
    table.load(load, load.get(0).source());
    changes.put(table.lastLoad(), load);
  }

  private void loadExtract(int day) {
    Map<String, Change> rows = new TreeMap<>();
    for (String key : KEYS) {
      if (!dice.chance(4)) {
        // Now and then a row is dated after its extract.
        rows.put(
            key,
            row(key, dice.pick(3, 3, 7, day - 1, day - 1, day - 4, day, day + 4), dice.chance(10)));
      }
    }
    trial.begin("extract on day " + day + " " + rows);
    List<Change> load = List.copyOf(rows.values());
    table.loadTime = day(day);
    table.load(rows.isEmpty() ? List.of(Change.nothing("A", day(day))) : load, "A");
    extracts.put(table.lastLoad(), new Extract(day(day), rows));
    if (!rows.isEmpty()) {
      assertThat(table.load(load, "A")).as("written by a rerun").isZero();
    }
  }

  private void undo(long load) {
    trial.begin("undo " + load);
    assertThat(table.undo(load)).isEqualTo(undone.add(load));
    trial.note(Trait.UNDO_OF_A_SNAPSHOT, extracts.containsKey(load));
  }

  private <T> Stream<T> counted(Map<Long, T> loads) {
    return loads.keySet().stream().filter(load -> !undone.contains(load)).map(loads::get);
  }

  private void requireTheModel() {
    List<Change> all = new ArrayList<>(counted(changes).flatMap(List::stream).toList());
    KEYS.forEach(key -> addChangesOfExtracts(key, all));
    Definition asChanges = new MemoryDimension(settings.formatted("CHANGES")).definition;
    new HistoryCheck(asChanges).afterLoad(all, table.rows());
    assertThat(table.rowsThatARebuildWrites()).as("written by a rebuild").isZero();
  }

  private void addChangesOfExtracts(String key, List<Change> all) {
    Change said =
        all.stream()
            .filter(change -> change.source().equals("A") && change.key().equals(key))
            .max(Comparator.comparing(Change::time))
            .orElse(null);
    Change rowBefore = null;
    for (Extract extract : counted(extracts).sorted(Comparator.comparing(Extract::time)).toList()) {
      Change row =
          Optional.ofNullable(extract.rows().get(key))
              .filter(found -> !found.delete())
              .orElse(null);
      boolean exists = said != null && !said.delete();
      LocalDateTime late =
          said == null || said.time().isBefore(extract.time())
              ? extract.time()
              : said.time().plusNanos(1000);
      Change next = null;
      if (row == null && exists) {
        next = new Change("A", key, late, 0, true, Map.of());
        trial.note(Trait.KEY_OF_CHANGES_ENDED_BY_AN_EXTRACT, rowBefore == null);
      } else if (row != null
          && !row.equals(rowBefore)
          && (said == null || row.time().isAfter(said.time()))) {
        next = row;
        trial.note(Trait.ROW_AT_ITS_OWN_TIME, true);
      } else if (row != null && !(exists && said.values().equals(row.values()))) {
        next = new Change("A", key, late, 0, false, row.values());
        trial.note(Trait.ROW_AT_THE_TIME_OF_ITS_EXTRACT, true);
      }
      if (next != null) {
        all.add(next);
        said = next;
      }
      rowBefore = row;
    }
  }
}
