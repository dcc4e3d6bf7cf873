package io.hopscd.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.TestDatabase;
import io.hopscd.it.rig.TestPipeline;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hop.core.database.DatabaseMeta;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Every method of loading into PostgreSQL, on the same data and in one run. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class LoadBenchmark {
  private record Seconds(List<Double> initial, List<Double> incremental) {}

  @TempDir Path folder;

  @Test
  void atScale01() throws Exception {
    compare(1, true);
  }

  @Test
  void atScale10() throws Exception {
    compare(10, false);
  }

  private void compare(int scale, boolean withLookups) throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      Workload.create(database, scale, scale);
      FloorMethod.record(database, PipelineMethod.RECIPE, folder);
      List<Method> methods =
          new ArrayList<>(
              List.of(
                  new FloorMethod(folder, false), new FloorMethod(folder, true), new SqlMethod()));
      methods.addAll(List.of(PipelineMethod.values()));
      Map<Method, Seconds> times = new LinkedHashMap<>();
      Set<List<String>> tables = new HashSet<>();
      for (int run = 0; run < Timing.RUNS; run++) {
        for (Method method : methods) {
          measure(database, method, times, tables);
        }
      }
      if (withLookups) {
        measure(database, new LookupMethod(), times, tables);
      }
      assertThat(tables).as("the tables after the two waves, from all methods").hasSize(2);
      Seconds floor = times.get(methods.get(0));
      Timing.print(
          "%nScale %d, %s versions | initial s | x floor | incremental s | x floor",
          scale, Workload.fingerprint(database).get(0));
      times.forEach(
          (method, seconds) -> {
            double initial = Timing.median(seconds.initial);
            double incremental = Timing.median(seconds.incremental);
            Timing.print(
                "%-36s | %7.2f | %5.2f | %7.2f | %5.2f",
                method.label(),
                initial,
                initial / Timing.median(floor.initial),
                incremental,
                incremental / Timing.median(floor.incremental));
          });
    }
  }

  private static void measure(
      TestDatabase database, Method method, Map<Method, Seconds> times, Set<List<String>> tables)
      throws Exception {
    Seconds seconds =
        times.computeIfAbsent(method, any -> new Seconds(new ArrayList<>(), new ArrayList<>()));
    Workload.dropDimension(database);
    method.prepare(database);
    seconds.initial.add(Timing.seconds(() -> method.load(database, Workload.Wave.INITIAL)));
    Workload.settle(database);
    tables.add(Workload.fingerprint(database));
    seconds.incremental.add(Timing.seconds(() -> method.load(database, Workload.Wave.INCREMENTAL)));
    tables.add(Workload.fingerprint(database));
  }

  @Test
  void roundTrips() throws Exception {
    Timing.print("%n50,000 changes, 1 ms added to each round trip | round trips | connections | s");
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      Workload.create(database, 1, 1);
      for (PipelineMethod method : PipelineMethod.values()) {
        Workload.dropDimension(database);
        method.load(database, Workload.Wave.INITIAL);
        Workload.settle(database);
        DatabaseMeta direct = database.databaseMeta();
        try (LatencyProxy proxy =
            new LatencyProxy(
                direct.getHostname(), Integer.parseInt(direct.getPort()), Duration.ofMillis(1))) {
          direct.setHostname(InetAddress.getLoopbackAddress().getHostAddress());
          direct.setPort(Integer.toString(proxy.port()));
          TestPipeline pipeline =
              method.pipeline(database, Workload.Wave.INCREMENTAL).connection(direct);
          double seconds = Timing.seconds(() -> Timing.run(pipeline));
          Timing.print(
              "%-36s | %4d | %2d | %5.2f",
              method.label(), proxy.roundTrips(), proxy.connections(), seconds);
        }
      }
    }
  }

  @Test
  void sameChangesIntoALargerTable() throws Exception {
    Map<Method, List<Double>> medians = new LinkedHashMap<>();
    for (int scale : new int[] {1, 10}) {
      for (PipelineMethod method : PipelineMethod.values()) {
        medians
            .computeIfAbsent(method, any -> new ArrayList<>())
            .add(incrementalSeconds(method, scale));
      }
    }
    Timing.print(
        "%nThe same 50,000 changes | into 450,000 versions, s | into 4.5 million, s | ratio");
    medians.forEach(
        (method, seconds) ->
            Timing.print(
                "%-36s | %5.2f | %5.2f | %4.2f",
                method.label(), seconds.get(0), seconds.get(1), seconds.get(1) / seconds.get(0)));
  }

  /** Each run starts from a copy of one loaded database. */
  private static double incrementalSeconds(PipelineMethod method, int scale) throws Exception {
    try (TestDatabase loaded = Engine.POSTGRESQL.create()) {
      Workload.create(loaded, scale, 1);
      method.load(loaded, Workload.Wave.INITIAL);
      Workload.SOURCES.forEach(
          source -> loaded.execute("DROP TABLE " + Workload.Wave.INITIAL.table(source)));
      Workload.settle(loaded);
      DatabaseMeta copy = loaded.databaseMeta();
      String original = copy.getDatabaseName();
      copy.setDBName(original + "_copy");
      List<Double> seconds = new ArrayList<>();
      for (int run = 0; run < Timing.RUNS; run++) {
        loaded.execute(
            "CREATE DATABASE %1$s_copy TEMPLATE %1$s STRATEGY FILE_COPY".formatted(original));
        TestPipeline pipeline = method.pipeline(loaded, Workload.Wave.INCREMENTAL).connection(copy);
        seconds.add(Timing.seconds(() -> Timing.run(pipeline)));
        loaded.execute("DROP DATABASE " + original + "_copy WITH (FORCE)");
      }
      return Timing.median(seconds);
    }
  }
}
