package io.hopscd.core.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.model.Change;
import io.hopscd.core.model.HistoryCheck;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Drawn definitions and changes against the model. More seeds: {@code -Dhopscd.seeds=FACTOR}. */
class RandomLoadsTest {
  @Test
  void giveTheHistoryOfTheModel() {
    for (long seed = 0; seed < 1000L * Integer.getInteger("hopscd.seeds", 1); seed++) {
      Scenario.check(
          seed,
          2,
          true,
          scenario -> {
            MemoryDimension dimension = new MemoryDimension(scenario.definition);
            HistoryCheck check = new HistoryCheck(scenario.definition);
            for (List<Change> load : scenario.loads) {
              dimension.load(load);
              check.afterLoad(load, dimension.rows());
              assertThat(dimension.load(load)).as("written by a rerun").isZero();
            }
          });
    }
  }
}
