package io.hopscd.it.benchmark;

import static java.util.stream.Collectors.joining;

import io.hopscd.it.rig.TestDatabase;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Three source tables of four attributes each, in two waves. At scale 1 the first has 500,000
 * changes to 100,000 keys and the second 50,000; about a tenth of them change nothing.
 */
final class Workload {
  static final List<String> SOURCES = List.of("a", "b", "c");
  static final List<String> ATTRIBUTES =
      SOURCES.stream().flatMap(source -> attributes(source).stream()).toList();

  /** Which of the two loads. */
  enum Wave {
    INITIAL,
    INCREMENTAL;

    String table(String source) {
      return source + "_" + name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String CHANGES =
      """
      CREATE TABLE changes AS
      WITH drawn AS (
        SELECT 0 AS wave, id, CASE WHEN n < 3 THEN n ELSE draw(id * 5 + n, 1) %% 3 END AS source,
          TIMESTAMP '2020-01-01' + (n * 5000000 + draw(id * 5 + n, 2) %% 5000000) * INTERVAL '1 s' AS ts,
          n >= 3 AND draw(id * 5 + n, 3) %% 4 = 0 AS quiet
        FROM generate_series(1, %1$d * 100000) id, generate_series(0, 4) n
        UNION ALL
        SELECT 1, CASE WHEN draw(i, 4) %% 100 < 80 THEN 1 + draw(i, 5) %% (%2$d * 100000)
            ELSE 50000000 + draw(i, 5) %% (%2$d * 7000) END,
          draw(i, 6) %% 3, TIMESTAMP '2021-01-01' + i * INTERVAL '1 s', draw(i, 7) %% 10 = 0
        FROM generate_series(1, %2$d * 50000) i)
      SELECT wave, 'C' || lpad((id::bigint * 7919 %% 100000007)::text, 9, '0') AS business_key, source, ts,
        draw(id, count(*) FILTER (WHERE NOT quiet) OVER (PARTITION BY id, source ORDER BY ts) * 3
          + source + 10) AS seed
      FROM drawn
      """;

  private static final String SOURCE =
      """
      CREATE TABLE %1$s AS
      SELECT business_key, ts AS last_changed_ts, 'name ' || seed %% 1000000 AS %2$s_name,
        'code ' || seed %% 97 AS %2$s_code, seed %% 10000 AS %2$s_count,
        (seed %% 1000000 / 100.0)::numeric(12, 2) AS %2$s_amount
      FROM changes WHERE wave = %3$d AND source = %4$d ORDER BY ts
      """;

  private Workload() {}

  static List<String> attributes(String source) {
    return Stream.of("name", "code", "count", "amount").map(part -> source + "_" + part).toList();
  }

  /** The two scales differ only to load the same changes into a larger table. */
  static void create(TestDatabase database, int initialScale, int incrementalScale) {
    database.execute(
        "CREATE FUNCTION draw(bigint, bigint) RETURNS bigint IMMUTABLE LANGUAGE sql"
            + " RETURN hashint8extended($1, $2) & 9007199254740991",
        CHANGES.formatted(initialScale, incrementalScale));
    for (Wave wave : Wave.values()) {
      for (String source : SOURCES) {
        database.execute(
            SOURCE.formatted(wave.table(source), source, wave.ordinal(), SOURCES.indexOf(source)));
      }
    }
    database.execute("DROP TABLE changes");
    settle(database);
  }

  /** So that no method pays for the work that the one before left to the server. */
  static void settle(TestDatabase database) {
    database.execute("VACUUM ANALYZE", "CHECKPOINT");
  }

  static void dropDimension(TestDatabase database) {
    database.execute("DROP TABLE IF EXISTS dim, dim_journal, dim_state, dim_loads", "CHECKPOINT");
  }

  static void createDimension(TestDatabase database) {
    String attributes =
        SOURCES.stream()
            .map(
                source ->
                    "%1$s_name text, %1$s_code text, %1$s_count bigint, %1$s_amount numeric(12, 2)"
                        .formatted(source))
            .collect(joining(", "));
    database.execute(
        "CREATE TABLE dim (sk bigint, business_key text, from_ts timestamp, to_ts timestamp,"
            + " first_changed_ts timestamp, last_changed_ts timestamp, record_source text,"
            + " version integer, is_current boolean, "
            + attributes
            + ")");
  }

  static String indexes(String table, String surrogateKey) {
    return "ALTER TABLE %1$s ADD PRIMARY KEY (%2$s); CREATE INDEX ON %1$s (business_key, from_ts)"
        .formatted(table, surrogateKey);
  }

  /** Every column but the surrogate key, whose numbers are each method's own. */
  static List<String> fingerprint(TestDatabase database) {
    return database
        .rows(
            "SELECT count(*), count(DISTINCT sk), sum(hashtextextended((business_key, from_ts, to_ts,"
                + " first_changed_ts, last_changed_ts, record_source, version, is_current, "
                + String.join(", ", ATTRIBUTES)
                + ")::text, 0)) FROM dim")
        .get(0);
  }
}
