package io.hopscd.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.HopRunProcess;
import io.hopscd.it.rig.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The customer samples on 1.8 million changes from CSV, through samples/run.sh. */
class CustomerSamplesBenchmark {
  private static final int KEYS = 360_000;

  /** Every key has one change from each source, and a second from the first two. */
  private static final String ROWS =
      """
      SELECT 'C' || lpad((id::bigint * 7919 %% 100000007)::text, 9, '0') AS business_key,
        TIMESTAMP '2020-01-01' + (n * 15000000 + (hashint4(id * 7 + %d) & 8388607)) * INTERVAL '1 s'
          AS last_changed_ts, %s
      FROM generate_series(1, %d) id, generate_series(0, %d) n,
        LATERAL (SELECT hashint4(id * 2 + CASE WHEN id %% 4 = 0 THEN 0 ELSE n END) & 1048575 AS seed) s
      ORDER BY 2
      """;

  @TempDir Path folder;

  @Test
  void initialLoads() throws Exception {
    try (TestDatabase database = Engine.POSTGRESQL.create()) {
      Path full = files(database, "full", KEYS);
      Path empty = files(database, "empty", 0);
      Map<String, List<Double>> times = new LinkedHashMap<>();
      List<Double> floor = new ArrayList<>();
      for (int run = 0; run < Timing.RUNS; run++) {
        for (String sample : List.of("dimension-load", "recipe-initial")) {
          double startUp = seconds(database, sample, empty);
          times
              .computeIfAbsent(sample, any -> new ArrayList<>())
              .add(seconds(database, sample, full) - startUp);
        }
        floor.add(copySeconds(database));
      }
      Timing.print(
          "%n1.8 million changes from CSV, start-up aside | s | x floor (%.2f s)",
          Timing.median(floor));
      times.forEach(
          (sample, seconds) ->
              Timing.print(
                  "%-36s | %6.2f | %5.2f",
                  sample, Timing.median(seconds), Timing.median(seconds) / Timing.median(floor)));
    }
  }

  private Path files(TestDatabase database, String name, int keys) throws Exception {
    Path input = Files.createDirectory(folder.resolve(name));
    String csv = "(FORMAT csv, HEADER)";
    String crm = "'name ' || seed AS name, 'city ' || seed % 500 AS city, NULL AS deleted";
    String billing = "'plan ' || seed % 7 AS plan, round(seed / 100.0, 2) AS credit_limit";
    Copy.out(database, ROWS.formatted(1, crm, keys, 1), csv, input.resolve("crm.csv"));
    Copy.out(database, ROWS.formatted(2, billing, keys, 1), csv, input.resolve("billing.csv"));
    Copy.out(
        database,
        ROWS.formatted(3, "'tier ' || seed % 3 AS tier", keys, 0),
        csv,
        input.resolve("support.csv"));
    return input;
  }

  private static double seconds(TestDatabase database, String sample, Path input) throws Exception {
    database.execute("DROP SCHEMA public CASCADE", "CREATE SCHEMA public", "CHECKPOINT");
    String parameters = "INPUT=" + input + "," + database.sampleParameters();
    return Timing.seconds(
        () ->
            HopRunProcess.samples("-f", "samples/customers/" + sample + ".hpl", "-p", parameters)
                .run()
                .assertSucceeded());
  }

  private double copySeconds(TestDatabase database) throws Exception {
    assertThat(database.rows("SELECT count(*) FROM dim_customer WHERE is_current"))
        .containsExactly(List.of("" + KEYS));
    Copy.out(
        database, "SELECT * FROM dim_customer ORDER BY customer_sk", "", folder.resolve("initial"));
    database.execute(
        "CREATE TABLE dim (LIKE dim_customer)",
        Workload.indexes("dim", "customer_sk"),
        "CHECKPOINT");
    return Timing.seconds(
        () -> new FloorMethod(folder, false).load(database, Workload.Wave.INITIAL));
  }
}
