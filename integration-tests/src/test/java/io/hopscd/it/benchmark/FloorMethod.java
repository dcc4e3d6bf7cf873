package io.hopscd.it.benchmark;

import io.hopscd.it.rig.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** COPY of rows that are finished already, and one staged UPDATE. */
record FloorMethod(Path folder, boolean indexesLast) implements Method {
  private static final String CORRECTED = "sk, to_ts, last_changed_ts, record_source, is_current";

  /** Lets another method make the rows, and keeps them in files. */
  static void record(TestDatabase database, Method maker, Path folder) throws Exception {
    maker.prepare(database);
    maker.load(database, Workload.Wave.INITIAL);
    Copy.out(database, "SELECT * FROM dim ORDER BY sk", "", folder.resolve("initial"));
    database.execute("CREATE TABLE before AS SELECT " + CORRECTED + " FROM dim", "ANALYZE");
    maker.load(database, Workload.Wave.INCREMENTAL);
    String old = "sk <= (SELECT max(sk) FROM before)";
    Copy.out(
        database,
        "SELECT * FROM dim WHERE NOT " + old + " ORDER BY sk",
        "",
        folder.resolve("inserts"));
    Copy.out(
        database,
        "SELECT " + CORRECTED + " FROM dim WHERE " + old + " EXCEPT TABLE before ORDER BY sk",
        "",
        folder.resolve("updates"));
    database.execute("DROP TABLE before");
  }

  @Override
  public String label() {
    return indexesLast ? "COPY, indexes built afterwards" : "Floor: COPY and one staged UPDATE";
  }

  @Override
  public void prepare(TestDatabase database) {
    if (indexesLast) {
      Workload.createDimension(database);
    } else {
      Method.createIndexedDimension(database);
    }
  }

  @Override
  public void load(TestDatabase database, Workload.Wave wave) throws SQLException, IOException {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      if (wave == Workload.Wave.INITIAL) {
        Copy.in(connection, "dim", folder.resolve("initial"));
        if (indexesLast) {
          statement.execute(Workload.indexes("dim", "sk"));
        }
      } else {
        statement.execute(
            "CREATE TEMPORARY TABLE stage AS SELECT " + CORRECTED + " FROM dim LIMIT 0");
        Copy.in(connection, "stage", folder.resolve("updates"));
        statement.execute(
            "ANALYZE stage; UPDATE dim d SET to_ts = s.to_ts, last_changed_ts = s.last_changed_ts,"
                + " record_source = s.record_source, is_current = s.is_current FROM stage s WHERE d.sk = s.sk");
        Copy.in(connection, "dim", folder.resolve("inserts"));
      }
      connection.commit();
    }
  }
}
