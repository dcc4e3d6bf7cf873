package io.hopscd.core.star;

import io.hopscd.core.model.Dice;
import io.hopscd.core.model.ModelledStar;
import io.hopscd.core.model.Trial;
import io.hopscd.core.model.Trial.Trait;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * A parent, a chain of two followers and facts, loaded and taken back in any order, against the
 * model.
 */
class RandomStarTest {
  private static final Map<Trait, Integer> LEAST_PERCENT =
      Map.ofEntries(
          Map.entry(Trait.MOVED_FACTS, 70),
          Map.entry(Trait.FACT_ON_A_PLACEHOLDER, 70),
          Map.entry(Trait.FACT_ON_A_MARKER, 10),
          Map.entry(Trait.FACT_OF_AN_ERASED_KEY, 15),
          Map.entry(Trait.FOLLOWER_OF_AN_ERASED_KEY, 10),
          Map.entry(Trait.CHANGE_DOWN_THE_CHAIN, 40),
          Map.entry(Trait.PARENT_WITHOUT_RANGES, 20),
          Map.entry(Trait.FOLLOWER_WITHOUT_RANGES, 20),
          Map.entry(Trait.UNDO_IN_THE_MIDDLE, 30),
          Map.entry(Trait.UNDO_OF_AN_UNDO, 10),
          Map.entry(Trait.DROPPED_ENTRIES, 10),
          Map.entry(Trait.KNOWN_AFTER_A_HORIZON, 20));

  @Test
  void givesTheStarOfTheModelAfterEachStep() {
    Trial.run(
        60,
        LEAST_PERCENT,
        (trial, seed) -> {
          ModelledStar star = new ModelledStar(trial, new Dice(seed));
          for (int step = 0; step < 30; step++) {
            star.takeAStep();
          }
        });
  }
}
