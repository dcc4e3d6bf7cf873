package io.hopscd.it.rig;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.apache.hop.core.database.DatabaseMeta;

/** A database that the system property hopscd.jdbc.url names. It may hold other people's tables. */
final class ExternalDatabase {
  static final String URL = System.getProperty("hopscd.jdbc.url", "");

  private static final String USER = System.getProperty("hopscd.jdbc.user", "");
  private static final String PASSWORD = System.getenv().getOrDefault("HOP_SCD_JDBC_PASSWORD", "");

  /** The names that the contract suite creates, and so the only ones that it drops. */
  private static final Pattern OURS =
      Pattern.compile(
          "(?is)(dim([ _x].*)?|we\"ird'.*|now; \\?|[abct]|source|numbers|hop_scd_lock)(_lock)?");

  /** All tests use the same names. */
  private static final Semaphore TURN = new Semaphore(1);

  private ExternalDatabase() {}

  private static DatabaseMeta describe() throws SQLException {
    DatabaseMeta meta = TestDatabase.describe("GENERIC", "", "", "", USER, PASSWORD);
    meta.setManualUrl(URL);
    meta.getAttributes()
        .put("CUSTOM_DRIVER_CLASS", DriverManager.getDriver(URL).getClass().getName());
    meta.setSupportsBooleanDataType(true);
    return meta;
  }

  static Product product() {
    try (Connection connection = connect()) {
      return Product.named(connection.getMetaData().getDatabaseProductName());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Connection connect() throws SQLException {
    return TestDatabase.connect(URL, USER, PASSWORD);
  }

  static TestDatabase open() {
    TURN.acquireUninterruptibly();
    try {
      return claim();
    } catch (RuntimeException e) {
      TURN.release();
      throw e;
    }
  }

  private static TestDatabase claim() {
    try (Connection connection = connect()) {
      List<String> taken = ours(connection);
      if (!taken.isEmpty()) {
        throw new IllegalStateException("The tests need these names. Use another schema: " + taken);
      }
      return new TestDatabase(describe(), product(), ExternalDatabase::clean);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void clean() {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      // One at a time, since a table may take its sequence with it.
      for (List<String> left = ours(connection); !left.isEmpty(); left = ours(connection)) {
        statement.execute("DROP " + left.get(0));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    } finally {
      TURN.release();
    }
  }

  /** Each as its kind and its quoted name, the tables first. */
  private static List<String> ours(Connection connection) throws SQLException {
    DatabaseMetaData catalog = connection.getMetaData();
    String quote = catalog.getIdentifierQuoteString();
    String schema = connection.getSchema();
    List<String> found = new ArrayList<>();
    try (ResultSet rows = catalog.getTables(connection.getCatalog(), schema, "%", null)) {
      while (rows.next()) {
        String name = rows.getString("TABLE_NAME");
        String kind = String.valueOf(rows.getString("TABLE_TYPE")).replace("BASE ", "");
        if (OURS.matcher(name).matches()
            && kind.matches("TABLE|VIEW|SEQUENCE")
            && (schema == null || schema.equals(rows.getString("TABLE_SCHEM")))) {
          found.add(kind + " " + quote + name.replace(quote, quote + quote) + quote);
        }
      }
    }
    found.sort(Comparator.reverseOrder());
    return found;
  }
}
