package io.hopscd.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.load.Loads;
import io.hopscd.it.load.WayBack;
import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.TestDatabase;
import io.hopscd.it.rig.TestPipeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An undo on PostgreSQL beside the load that it undoes. -Dhopscd.scale multiplies the data. */
class UndoBenchmark {
  @Test
  void undoBesideItsLoad() throws Exception {
    int scale = Integer.getInteger("hopscd.scale", 1);
    Map<String, List<Double>> seconds = new HashMap<>();
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      Workload.create(database, scale, scale);
      Loads loads = PipelineMethod.definition(database);
      for (int run = 0; run < Timing.RUNS; run++) {
        Workload.dropDimension(database);
        Deque<Object> before = new ArrayDeque<>();
        for (Workload.Wave wave : Workload.Wave.values()) {
          before.push(wave == Workload.Wave.INITIAL ? "0" : liveRows(database));
          measure(
              database,
              PipelineMethod.DIMENSION_LOAD.pipeline(database, wave),
              "load " + wave,
              seconds);
        }
        for (Workload.Wave wave : List.of(Workload.Wave.INCREMENTAL, Workload.Wave.INITIAL)) {
          measure(database, WayBack.undo(loads, wave.ordinal() + 1L), "undo " + wave, seconds);
          assertThat(liveRows(database)).isEqualTo(before.pop());
        }
      }
    }
    Timing.print("%nScale %d | load s | undo s | ratio", scale);
    for (Workload.Wave wave : Workload.Wave.values()) {
      double load = Timing.median(seconds.get("load " + wave));
      double undo = Timing.median(seconds.get("undo " + wave));
      Timing.print("%-11s | %6.2f | %6.2f | %4.2f", wave, load, undo, undo / load);
    }
  }

  private static void measure(
      TestDatabase database, TestPipeline pipeline, String label, Map<String, List<Double>> seconds)
      throws Exception {
    seconds
        .computeIfAbsent(label, any -> new ArrayList<>())
        .add(Timing.seconds(() -> Timing.run(pipeline)));
    Workload.settle(database);
  }

  private static String liveRows(TestDatabase database) {
    return database
        .rows(
            "SELECT coalesce(sum(hashtextextended(dim::text, 0)), 0) FROM dim WHERE from_ts < to_ts")
        .get(0)
        .get(0);
  }
}
