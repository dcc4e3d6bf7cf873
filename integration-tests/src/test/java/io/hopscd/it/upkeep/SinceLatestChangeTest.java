package io.hopscd.it.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.transform.input.SortedInputMeta;
import io.hopscd.hop.transform.output.BulkOutputMeta;
import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.OnEveryEngine;
import io.hopscd.it.rig.PipelineResult;
import io.hopscd.it.rig.TestDatabase;
import java.util.List;

class SinceLatestChangeTest {
  private static void stage(Upkeep upkeep, String... changes) {
    BulkOutputMeta output = new BulkOutputMeta();
    output.setTarget(new TableSettings(TestDatabase.CONNECTION, "", "source"));
    output.setCreateTable(true);
    upkeep
        .loads
        .emptyPipeline()
        .source("rows", Upkeep.changes(changes))
        .then("stage", output)
        .run()
        .assertSucceeded();
  }

  private static PipelineResult load(Upkeep upkeep, String lookBack) {
    SortedInputMeta input = new SortedInputMeta();
    input.setOrigin(new TableSettings(TestDatabase.CONNECTION, "", "source"));
    input.getSince().setDimension(upkeep.loads.dimension.getName());
    input.getSince().setLookBack(lookBack);
    return upkeep
        .loads
        .emptyPipeline()
        .transform("input", input)
        .then("load", upkeep.loads.load)
        .run();
  }

  @OnEveryEngine
  void readsFromTheLatestLoadedChangeLessTheLookBack(Engine engine) {
    try (Upkeep upkeep = new Upkeep(engine)) {
      stage(upkeep, "a 1 red round", "a 9 blue round");
      assertThat(load(upkeep, "2 days").assertSucceeded().rows("input")).hasSize(2);
      stage(upkeep, "b 6 red round", "c 7 red round", "d 10 red round");

      assertThat(load(upkeep, "48 Hours").assertSucceeded().rows("input", "k"))
          .containsExactlyInAnyOrder(List.of("a"), List.of("c"), List.of("d"));
      load(upkeep, "a while").assertFailedWith("Write it like 3 days");

      upkeep.database.execute("DROP TABLE dim", "DROP TABLE dim_journal");
      assertThat(load(upkeep, "").assertSucceeded().rows("input")).hasSize(5);

      upkeep.loads.dimension.setTimeField("");
      load(upkeep, "").assertFailedWith("dated by the load time");
    }
  }
}
