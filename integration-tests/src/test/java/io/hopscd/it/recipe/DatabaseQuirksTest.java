package io.hopscd.it.recipe;

import static io.hopscd.it.recipe.Notation.changes;
import static io.hopscd.it.recipe.Notation.createDimension;
import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.OnEveryEngine;
import io.hopscd.it.rig.Product;
import io.hopscd.it.rig.Rows;
import io.hopscd.it.rig.RunningPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only some databases could get wrong. */
class DatabaseQuirksTest extends DatabaseCase {
  @OnEveryEngine
  void ourTablesKeepKeysApartThatDifferInCaseOrAccent(Engine engine) {
    open(engine);
    List<String> keys = new ArrayList<>(List.of("E", "e", "é"));
    if (engine.product() != Product.SQL_SERVER) {
      keys.add(2, "e ");
    }
    for (String day : List.of("1", "2")) {
      Rows rows = changes("");
      keys.forEach(key -> rows.row(key, Notation.time(day), key + day));
      recipe.run(rows).assertSucceeded();
    }
    assertThat(database.rows("SELECT k, v FROM dim WHERE version = 2 ORDER BY sk"))
        .isEqualTo(keys.stream().map(key -> List.of(key, key + "2")).toList());
  }

  @OnEveryEngine
  void ourColumnsKeepExtremeValues(Engine engine) {
    open(engine);
    List<String> values =
        List.of(
            "-9223372036854775807",
            "0.30000000000000004",
            "12345678901234567890123456.123456789012",
            "12345678901234567890",
            "1.123456789012",
            "😀".repeat(500),
            "2024-01-01 10:00:00.123456");
    Rows rows =
        Rows.of(
            "i:Integer, n:Number, d:BigNumber, w:BigNumber(20,0), x:BigNumber(70,12), s, ts:Timestamp");
    Tables.write(database, "t", rows.row(values.toArray())).run().assertSucceeded();
    assertThat(
            Tables.read(database, Tables.input("t", "i")).run().assertSucceeded().rows("in").get(0))
        .map(text -> text.replaceFirst("(\\.\\d{12})0+$", "$1"))
        .isEqualTo(values);
  }

  @Test
  void aStagedKeyKeepsItsNanoseconds() {
    open(Engine.H2);
    createDimension(database, "BIGINT", "TIMESTAMP(9)", "TIMESTAMP", "v VARCHAR(9)");
    for (String day : List.of("1", "2")) {
      Rows rows = Rows.of("k:Timestamp, last_changed_ts:Timestamp, v");
      rows.row("2024-01-01 10:00:00.000000001", Notation.time(day), "v" + day);
      recipe.run(rows).assertSucceeded();
    }
    assertHistory("v1[1,2) v2[2,*)");
  }

  @Test
  void mariaDbRefusesAnEngineWithoutTransactions() {
    open(Engine.MARIADB);
    createDimension(database, "TIMESTAMP", "v VARCHAR(9)");
    database.execute("ALTER TABLE dim ENGINE=MyISAM");
    assertRefused("ENGINE=InnoDB", changes("a@1"));
  }

  @Test
  void aLaxMariaDbChangesNoValueAndMixesNoPaddedKeys() {
    open(Engine.MARIADB);
    createDimension(
        database,
        "BIGINT",
        "VARCHAR(9) COLLATE utf8mb4_bin",
        "TIMESTAMP",
        "v TEXT CHARACTER SET latin1");
    load("a@1");
    assertRefused("Incorrect string value", changes("ő@2"));
    assertRefused("for the same", changes("").row("k ", "2024-01-02", "b"));
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "H2"})
  void creatingATableCommitsNothingOfATransactionalRun(Engine engine) throws Exception {
    open(engine);
    database.execute("CREATE TABLE a (n BIGINT)");
    CountDownLatch written = new CountDownLatch(1);
    CountDownLatch created = new CountDownLatch(1);
    Rows many = Rows.of("n:Integer");
    IntStream.range(0, 20).forEach(many::row);
    RunningPipeline running =
        Tables.write(database, "a", many)
            .source("late", Rows.of("n:Integer").row(1).waitAfter(0, written))
            .then("b", Tables.output("b"))
            .source("failing", changes("").waitAfter(0, created).throwAfter(0))
            .variable("SCD_CHUNK_ROWS", "1")
            .transactional()
            .start();
    awaitOutput(running, "out", 20);
    written.countDown();
    awaitOutput(running, "b", 1);
    created.countDown();
    running.await().assertFailedWith("failed after");
    assertThat(database.rows("SELECT n FROM a UNION ALL SELECT n FROM b")).isEmpty();
  }

  private static void awaitOutput(RunningPipeline running, String transform, int rows)
      throws InterruptedException {
    while (running.pipeline().getTransform(transform, 0).getLinesOutput() < rows) {
      assertThat(running.pipeline().isFinished()).isFalse();
      Thread.sleep(5);
    }
  }

  @Test
  void sqliteComparesTimesHoweverTheyAreSpelled() {
    open(Engine.SQLITE);
    recipe.update.setSurrogateKeyColumn("");
    load("a@1 b@2T10:00:00");
    database.execute(
        "UPDATE dim SET from_ts = replace(from_ts, ' ', 'T') || '.000', to_ts = replace(to_ts, ' ', 'T')");
    load("b@2T11:00:00 c@2T12:00:00");
    assertThat(Notation.ranges(database.rows("SELECT v, from_ts, to_ts FROM dim ORDER BY version")))
        .isEqualTo("a[1,2T10:00:00) b[2T10:00:00,2T12:00:00) c[2T12:00:00,*)");
    database.execute("UPDATE dim SET to_ts = 1704067200000 WHERE v = 'c'");
    recipe.run(changes("d@3")).assertFailedWith("a time must be text");
  }

  @Test
  void sqliteRefusesDigitsThatItWouldDrop() {
    open(Engine.SQLITE);
    database.execute("CREATE TABLE t (d NUMERIC)");
    Tables.write(database, "t", Rows.of("d:BigNumber").row("0.12345678901234567"))
        .run()
        .assertFailedWith("DECIMAL_TEXT");
  }

  /** More than SQLite's cache holds, so that it must write to the file while the input reads. */
  @OnEveryEngine
  void aPipelineReadsAndWritesManyRowsOfOneDatabase(Engine engine) {
    open(engine);
    int keys = Integer.getInteger("hopscd.keys", 4000);
    for (String day : List.of("1", "2")) {
      Rows rows = changes("");
      IntStream.range(0, keys)
          .forEach(key -> rows.row("k" + key, Notation.time(day), day.repeat(900)));
      Tables.write(database, "source", rows).run().assertSucceeded();
      recipe
          .after(Tables.read(database, Tables.input("source", "k")), "in")
          .variable("SCD_CHUNK_ROWS", "" + keys / 8)
          .rowSetSize(200)
          .run()
          .assertSucceeded();
    }
    assertThat(database.rows("SELECT version, COUNT(*) FROM dim GROUP BY version ORDER BY 1"))
        .containsExactly(List.of("1", "" + keys), List.of("2", "" + keys));
  }
}
