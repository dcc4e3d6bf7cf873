package io.hopscd.it.recipe;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.TestDatabase;

/**
 * What the recipe's tests must spell differently for each database. The default is standard SQL.
 */
public final class EngineSql {
  private EngineSql() {}

  public static String wholeSeconds(Engine engine) {
    return engine == Engine.DUCKDB ? "TIMESTAMP_S" : "TIMESTAMP(0)";
  }

  public static String binary(Engine engine) {
    return engine == Engine.POSTGRESQL ? "BYTEA" : "BLOB";
  }

  public static boolean padsChar(Engine engine) {
    return engine != Engine.DUCKDB;
  }

  /** Allows one open row a key in the dimension, or does the nearest thing. */
  static String uniqueOpenRows(Engine engine) {
    return engine == Engine.POSTGRESQL
        ? "CREATE UNIQUE INDEX one_open ON dim (k) WHERE is_current"
        : "CREATE UNIQUE INDEX one_open ON dim (k, to_ts)";
  }

  /** Prepares, and returns, the type of a key that the database numbers from 100. */
  static String identity(Engine engine, TestDatabase database) {
    if (engine == Engine.DUCKDB) {
      database.execute("CREATE SEQUENCE numbers START 100");
      return "BIGINT DEFAULT nextval('numbers')";
    }
    return "BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 100)";
  }

  /** Prepares, and returns, a text type that ignores letter case. */
  static String caseBlindText(Engine engine, TestDatabase database) {
    if (engine == Engine.POSTGRESQL) {
      database.execute(
          "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
      return "TEXT COLLATE blind";
    }
    return "VARCHAR(20) COLLATE NOCASE";
  }
}
