package io.hopscd.spark;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Made-up changes from three sources, and the history that plain Spark SQL makes of them. */
final class Workload {
  static final List<String> SOURCES = List.of("crm", "billing", "support");

  static final DefinitionFile DEFINITION =
      new DefinitionFile(
          """
          {"keys": [{"name": "k"}], "timeField": "ts",
           "sources": [{"name": "crm"}, {"name": "billing"}, {"name": "support"}],
           "attributes": [{"name": "name"}, {"name": "city"}, {"name": "plan"}, {"name": "credit"}, {"name": "tier"}]}
          """,
          Map.of());

  private static final int CHANGES_PER_KEY = 10;

  /** Right for these changes only: none is NULL, tied, repeated, corrected or a delete. */
  private static final String WINDOWS =
      """
      WITH carried AS (
        SELECT k, ts, last(name, true) OVER past AS name, last(city, true) OVER past AS city,
          last(plan, true) OVER past AS plan, last(credit, true) OVER past AS credit,
          last(tier, true) OVER past AS tier
        FROM changes WINDOW past AS (PARTITION BY k ORDER BY ts ROWS UNBOUNDED PRECEDING)),
      marked AS (
        SELECT *, struct(name, city, plan, credit, tier) IS DISTINCT FROM
          lag(struct(name, city, plan, credit, tier)) OVER (PARTITION BY k ORDER BY ts) AS starts
        FROM carried)
      SELECT monotonically_increasing_id() AS sk, k, ts AS from_ts,
        coalesce(lead(ts) OVER by_time, TIMESTAMP_NTZ'9999-12-31') AS to_ts,
        row_number() OVER by_time AS version, lead(ts) OVER by_time IS NULL AS is_current,
        name, city, plan, credit, tier
      FROM marked WHERE starts WINDOW by_time AS (PARTITION BY k ORDER BY ts)
      """;

  private final SparkSession spark;
  private final Path folder;

  /** Writes the sources as Parquet. Every key has ten changes, which lie far apart in the files. */
  Workload(SparkSession spark, Path folder, long changes) {
    this(spark, folder, changes / CHANGES_PER_KEY, 0, CHANGES_PER_KEY, 1);
  }

  private Workload(
      SparkSession spark, Path folder, long keys, int firstRound, int rounds, int stride) {
    this.spark = spark;
    this.folder = folder;
    Dataset<Row> all =
        spark
            .range(firstRound * keys, (firstRound + rounds) * keys, stride, 4)
            .selectExpr(
                "'C' || (id * 7919 % " + keys + ") AS k",
                "TIMESTAMP_NTZ'2020-01-01' + make_dt_interval(0, 0, INT(id / "
                    + keys
                    + ") * 100000 + INT(id % 9973)) AS ts",
                "INT(id / " + keys + ") % 3 AS source",
                "pmod(hash(id), 6) AS drawn");
    write(all, 0, "'Company ' || k AS name", "'City ' || drawn % 3 AS city");
    write(
        all,
        1,
        "'Plan ' || drawn % 2 AS plan",
        "CAST(drawn % 2 * 250.5 AS DECIMAL(12,2)) AS credit");
    write(all, 2, "'Tier ' || drawn % 3 AS tier");
  }

  /** One further change for each tenth key of a workload of that many changes. */
  static Workload increment(SparkSession spark, Path folder, long changes) {
    return new Workload(spark, folder, changes / CHANGES_PER_KEY, CHANGES_PER_KEY, 1, 10);
  }

  private void write(Dataset<Row> all, int source, String... attributes) {
    all.filter("source = " + source)
        .selectExpr(
            Stream.concat(Stream.of("k", "ts"), Stream.of(attributes)).toArray(String[]::new))
        .write()
        .parquet(path(SOURCES.get(source)));
  }

  String path(String source) {
    return folder.resolve(source).toString();
  }

  Map<String, Dataset<Row>> sources() {
    return SOURCES.stream().collect(toMap(name -> name, name -> spark.read().parquet(path(name))));
  }

  static Dataset<Row> byWindowFunctions(Workload... loads) {
    Stream.of(loads)
        .flatMap(load -> load.sources().values().stream())
        .reduce((left, right) -> left.unionByName(right, true))
        .orElseThrow()
        .createOrReplaceTempView("changes");
    return loads[0].spark.sql(WINDOWS);
  }

  /** Equal for the same versions, whatever their order and their surrogate keys. */
  static Row fingerprint(Dataset<Row> versions) {
    return versions
        .selectExpr(
            "count(*)",
            "bit_xor(xxhash64(k, from_ts, to_ts, version, is_current, name, city, plan, credit, tier))")
        .first();
  }
}
