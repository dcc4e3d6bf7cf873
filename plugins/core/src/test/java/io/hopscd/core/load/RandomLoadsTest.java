package io.hopscd.core.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.ScdType;
import io.hopscd.core.definition.Source;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.Definitions;
import io.hopscd.core.model.HistoryCheck;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.MemoryTables;
import io.hopscd.core.model.Model;
import io.hopscd.core.model.Scenario;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Unit;
import io.hopscd.timeline.HistoryException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Drawn definitions and changes against the model. {@code -Dhopscd.seeds=FACTOR} scales the number
 * of seeds, and {@code -Dhopscd.seed=SEED} is the first.
 */
class RandomLoadsTest {
  private static final long FIRST_SEED = Long.getLong("hopscd.seed", 0);
  private static final int SEEDS =
      (int) (600 * Double.parseDouble(System.getProperty("hopscd.seeds", "1")));

  /** What a seed may show, and the least percentage of seeds that must. */
  private enum Trait {
    ROWS_LEFT_UNREAD(12),
    COMPOSITE_KEY(20),
    TYPED_KEY(40),
    NUMBERS(40),
    DAYS_OF_INSTANTS(6),
    SHARED_ATTRIBUTE(20),
    SHARED_WITH_SNAPSHOTS(10),
    REJECTED_ROWS(15),
    LACKING_FIELD(10),
    RETIRED_ROWS(10),
    RESTORED_DIMENSION(50),
    RESTORED_JOURNAL(50),
    REPLAY_AFTER_ADOPTION(2);

    private final int leastPercent;

    Trait(int leastPercent) {
      this.leastPercent = leastPercent;
    }
  }

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  @Test
  void giveTheHistoryOfTheModel() {
    Map<Trait, Integer> seeds = new EnumMap<>(Trait.class);
    for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      traits.clear();
      Scenario.check(seed, 3, true, this::run);
      traits.forEach(trait -> seeds.merge(trait, 1, Integer::sum));
    }
    assertThat(Trait.values())
        .as("too rare in %d seeds, with %s", SEEDS, seeds)
        .allMatch(trait -> seeds.getOrDefault(trait, 0) * 100 >= trait.leastPercent * SEEDS);
  }

  private void run(Scenario scenario) {
    MemoryDimension dimension = new MemoryDimension(scenario.definition);
    dimension.instants = scenario.instants;
    dimension.hasErrorHop = scenario.hasErrorHop;
    dimension.chunkRows = scenario.dice.pick(4, 1000, 1000);
    Model model =
        new Model(
            scenario.definition, scenario.instants ? scenario.definition.zone() : ZoneOffset.UTC);
    HistoryCheck check = new HistoryCheck(scenario.definition, model);

    List<MemoryTables> backups = new ArrayList<>();
    for (List<Change> load : scenario.loads) {
      load(scenario, dimension, check, load);
      backups.add(dimension.tables.copy());
    }
    noteTraits(scenario, dimension);
    restoreEachTableAlone(dimension, backups);
    adopt(scenario, dimension, model);
    check.afterAdoption(Scenario.ADOPTION);
    scenario.loadsAfterAdoption().forEach(load -> load(scenario, dimension, check, load));
  }

  private void load(
      Scenario scenario, MemoryDimension dimension, HistoryCheck check, List<Change> load) {
    dimension.load(load);
    int rejected = check.afterLoad(load, dimension.rows());
    assertThat(dimension.errors()).as("rows on the error hop").hasSize(rejected);
    note(Trait.REJECTED_ROWS, rejected > 0);
    dimension.definition = Definitions.read(scenario.json, scenario.dice.zone());
    assertThat(dimension.load(load)).as("written by a rerun").isZero();
  }

  /**
   * The journal goes back to any earlier state, and the dimension to the one before its present.
   */
  private void restoreEachTableAlone(MemoryDimension dimension, List<MemoryTables> backups) {
    MemoryTables tables = dimension.tables;
    MemoryTables present = tables.copy();
    for (MemoryTables backup : backups) {
      // Where both tables are empty, a new history begins.
      boolean bothEmpty = backup.journal.isEmpty() && present.rows.isEmpty();
      if (!bothEmpty && !backup.allEntries().equals(present.allEntries())) {
        tables.journal = backup.journal;
        assertRefused(dimension, "a load after the journal was restored");
        tables.restore(present);
        traits.add(Trait.RESTORED_JOURNAL);
      }
    }
    backups.stream()
        .filter(backup -> !backup.allRows().equals(present.allRows()))
        .reduce((earlier, later) -> later)
        .ifPresent(
            backup -> {
              tables.rows = backup.rows;
              assertRefused(dimension, "a load after the dimension was restored");
              tables.restore(present);
              traits.add(Trait.RESTORED_DIMENSION);
            });
  }

  private static void assertRefused(MemoryDimension dimension, String what) {
    assertThatThrownBy(() -> dimension.load(List.of()), what)
        .isInstanceOf(HistoryException.class)
        .hasMessageContaining("estore");
  }

  private void adopt(Scenario scenario, MemoryDimension dimension, Model model) {
    Definition definition = scenario.definition;
    List<Map<String, String>> rows = dimension.rows();
    dimension.definition = definition;
    dimension.adopt(Scenario.ADOPTION);
    assertThat(dimension.rows()).as("rows after the adoption").isEqualTo(rows);

    // Only such a table still shows all that its changes said.
    Source source = definition.sources().get(0);
    if (definition.sources().size() == 1
        && !source.snapshots()
        && source.droppedAttributes().isEmpty()
        && !scenario.instants
        && (definition.conventions().lowDate() == null || source.deleteField().isEmpty())
        && definition.attributes().stream()
            .allMatch(attribute -> attribute.type() == ScdType.TYPE_2)) {
      List<Change> replay =
          model.keys().stream()
              .filter(key -> !model.history(key).isEmpty())
              .flatMap(key -> model.changesOf(key).stream())
              .toList();
      assertThat(dimension.load(replay)).as("written by a replay after the adoption").isZero();
      assertThat(dimension.errors()).isEmpty();
      traits.add(Trait.REPLAY_AFTER_ADOPTION);
    }
  }

  private void noteTraits(Scenario scenario, MemoryDimension dimension) {
    Definition definition = scenario.definition;
    boolean shared =
        definition.attributes().stream().anyMatch(attribute -> attribute.sources().size() > 1);
    note(Trait.ROWS_LEFT_UNREAD, dimension.unreadRows() > 0);
    note(Trait.COMPOSITE_KEY, definition.keys().size() > 1);
    note(Trait.TYPED_KEY, definition.keys().get(0).dataType().kind() != Kind.TEXT);
    note(
        Trait.NUMBERS,
        definition.attributes().stream()
            .anyMatch(attribute -> attribute.dataType().kind().isNumber()));
    note(
        Trait.DAYS_OF_INSTANTS,
        scenario.instants
            && definition.isVersioned()
            && definition.conventions().unit() == Unit.DAY);
    note(Trait.SHARED_ATTRIBUTE, shared);
    note(
        Trait.SHARED_WITH_SNAPSHOTS,
        shared && definition.sources().stream().anyMatch(Source::snapshots));
    note(
        Trait.LACKING_FIELD,
        scenario.loads.stream()
            .flatMap(List::stream)
            .anyMatch(change -> !change.lacking().isEmpty()));
    note(
        Trait.RETIRED_ROWS,
        HistoryCheck.live(definition, dimension.rows()).size() < dimension.rows().size());
  }

  private void note(Trait trait, boolean shown) {
    if (shown) {
      traits.add(trait);
    }
  }
}
