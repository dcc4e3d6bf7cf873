package io.hopscd.it.rig;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The databases that tests run on. Use with {@code @EnumSource}. */
public enum Engine {
  DUCKDB {
    @Override
    TestDatabase open() throws IOException {
      return TestDatabase.inFile("DuckDB", "test.duckdb");
    }
  },
  POSTGRESQL {
    @Override
    TestDatabase open() {
      return PostgresServer.shared().createDatabase();
    }
  };

  abstract TestDatabase open() throws IOException;

  /** A fresh, empty database. Skips the test if this machine cannot run the engine. */
  public TestDatabase create() {
    try {
      return open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
