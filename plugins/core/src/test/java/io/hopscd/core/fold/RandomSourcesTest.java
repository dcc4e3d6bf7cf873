package io.hopscd.core.fold;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.Dice;
import io.hopscd.core.model.DrawnFeed;
import io.hopscd.core.model.DrawnRanges;
import io.hopscd.core.model.DrawnScopes;
import io.hopscd.core.model.DrawnSource;
import io.hopscd.core.model.HistoryCheck;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.Trial;
import io.hopscd.core.model.Trial.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Source A is a feed, a table of ranges or scoped extracts, beside plain changes of source B. Loads
 * come in any order and are undone, and the table must be that of the changes which they mean.
 */
class RandomSourcesTest {
  private static final String SETTINGS =
      "returningValue:'CORRECTION', attributes:[{name:'v', %s:'A,B'}, {name:'w', sources:'A', type:'%s'}],"
          + " conventions:{unit:'%s', markerRows:%s}, sources:[{name:'A', deletion:'%s', allowLargeDrop:true, %%s}, {name:'B'}]";

  @Test
  void feedsGiveTheHistoryOfTheirChanges() {
    run(
        DrawnFeed::new,
        Map.of(
            Trait.TRUNCATED_KEY,
            30,
            Trait.CLOCK_THAT_STEPS_BACK,
            10,
            Trait.DELETE_AT_ITS_OWN_TIME,
            15));
  }

  @Test
  void rangesGiveTheHistoryOfTheirChanges() {
    run(DrawnRanges::new, Map.of(Trait.GAP_BETWEEN_RANGES, 80, Trait.MOVED_END, 80));
  }

  @Test
  void scopesGiveTheHistoryOfTheirChanges() {
    run(DrawnScopes::new, Map.of(Trait.MOVE_BETWEEN_SCOPES, 40, Trait.KEY_ENDED_IN_ITS_SCOPE, 80));
  }

  private static void run(Function<Dice, DrawnSource> kind, Map<Trait, Integer> leastPercent) {
    Trial.run(
        40,
        leastPercent,
        (trial, seed) -> {
          Dice dice = new Dice(seed);
          run(trial, dice, kind.apply(dice));
        });
  }

  private static void run(Trial trial, Dice dice, DrawnSource source) {
    String settings =
        SETTINGS.formatted(
            dice.pick("sources", "precedence"),
            dice.pick("TYPE_2", "TYPE_2", "TYPE_1", "TYPE_3"),
            dice.pick("MICROSECOND", "DAY"),
            dice.chance(2),
            dice.pick("ENDS_KEY", "ENDS_KEY", "CLEARS_ATTRIBUTES"));
    trial.describe(settings.formatted(source.settings()));
    MemoryDimension table = new MemoryDimension(settings.formatted(source.settings()));
    Definition asChanges =
        new MemoryDimension(settings.formatted("deleteField:'gone', sequenceField:'seq'"))
            .definition;
    List<Change> others = new ArrayList<>();
    Map<Long, DrawnSource.Load> counted = new TreeMap<>();
    List<DrawnSource.Load> loads = new ArrayList<>(source.loads());
    dice.shuffle(loads);
    for (DrawnSource.Load load : loads) {
      List<List<String>> rows = load.rows().stream().map(DrawnSource.Row::text).toList();
      table.loadTime = load.time();
      trial.begin("load at " + load.time() + " " + rows);
      table.loadText(DrawnSource.FIELDS, rows);
      counted.put(table.lastLoad(), source.news(load, List.copyOf(counted.values())));
      assertThat(table.loadText(DrawnSource.FIELDS, rows)).as("written by a rerun").isZero();
      if (dice.chance(3)) {
        Change other =
            new Change(
                "B",
                dice.among(DrawnSource.KEYS),
                DrawnSource.day(dice.below(14)).plusMinutes(others.size()),
                0,
                false,
                Map.of("v", "z"));
        trial.begin("load " + other.key() + " " + other);
        table.load(List.of(other), "B");
        others.add(other);
      } else if (dice.chance(3)) {
        long undone = dice.among(List.copyOf(counted.keySet()));
        trial.begin("undo " + counted.remove(undone));
        table.undo(undone);
      }
      List<DrawnSource.Load> all = List.copyOf(counted.values());
      List<Change> changes = new ArrayList<>(others);
      DrawnSource.rows(all)
          .map(DrawnSource.Row::key)
          .filter(Objects::nonNull)
          .distinct()
          .forEach(key -> changes.addAll(source.changes(key, all, trial)));
      new HistoryCheck(asChanges).afterLoad(changes, table.rows());
    }
    assertThat(table.rowsThatARebuildWrites()).as("written by a rebuild").isZero();
  }
}
