package io.hopscd.core.load;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.ReturningValue;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.Definitions;
import io.hopscd.core.model.Dice;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.ModelledDimension;
import io.hopscd.core.model.Scenario;
import io.hopscd.core.model.Trial;
import io.hopscd.core.model.Trial.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Drawn loads, with undos, withdrawals, erasures and horizons between them, against the model. */
class RandomUndoTest {
  private static final Map<Trait, Integer> LEAST_PERCENT =
      Map.ofEntries(
          Map.entry(Trait.UNDO_IN_THE_MIDDLE, 40),
          Map.entry(Trait.UNDO_OF_A_SNAPSHOT, 15),
          Map.entry(Trait.UNDO_OF_AN_UNDO, 20),
          Map.entry(Trait.UNDO_OF_AN_UNDONE_LOAD, 20),
          Map.entry(Trait.UNDO_AFTER_A_HORIZON, 20),
          Map.entry(Trait.UNDO_OUT_OF_REACH, 20),
          Map.entry(Trait.WITHDRAWN_CHANGE, 20),
          Map.entry(Trait.WITHDRAWN_SNAPSHOT, 10),
          Map.entry(Trait.ERASED_ROWS, 20),
          Map.entry(Trait.REPLAY_OF_AN_ERASED_KEY, 20),
          Map.entry(Trait.DROPPED_ENTRIES, 20),
          Map.entry(Trait.REPEAT_BEFORE_THE_HORIZON, 15),
          Map.entry(Trait.ERROR_BEFORE_THE_HORIZON, 10),
          Map.entry(Trait.KNOWN_AFTER_A_HORIZON, 30),
          Map.entry(Trait.KNOWN_OUT_OF_REACH, 30),
          Map.entry(Trait.PRECEDENCE, 8));

  @Test
  void giveTheHistoryOfTheModelNowAndAfterEachLoad() {
    Trial.run(150, LEAST_PERCENT, RandomUndoTest::run);
  }

  private static void run(Trial trial, long seed) {
    Scenario scenario = new Scenario(seed, 2, true, seed % 2 == 0);
    Dice dice = scenario.dice;
    // Any load may be replayed after its correction.
    scenario.json.put("returningValue", ReturningValue.CORRECTION);
    if (seed % 2 == 0) {
      scenario.drawPrecedences();
    }
    MemoryDimension table =
        new MemoryDimension(Definitions.read(scenario.json, scenario.definition.zone()));
    trial.note(
        Trait.PRECEDENCE,
        table.definition.attributes().stream().anyMatch(Attribute::hasPrecedence));
    table.instants = scenario.instants;
    table.hasErrorHop = scenario.hasErrorHop;
    table.chunkRows = dice.pick(4, 1000, 1000);
    trial.describe(
        scenario.json + (scenario.instants ? ", instants in " + scenario.definition.zone() : ""));

    ModelledDimension dimension = new ModelledDimension("dim", table, trial);
    Deque<List<Change>> loads =
        new ArrayDeque<>(dice.chance(2) ? scenario.loads : scenario.loadsInTimeOrder());
    for (int stepsBack = 0; !loads.isEmpty() || stepsBack < 10; dimension.requireTheModel()) {
      if (!loads.isEmpty() && dice.chance(2)) {
        dimension.load(loads.poll());
      } else {
        dimension.takeAStepBack(dice);
        stepsBack++;
      }
    }
  }
}
