package io.hopscd.it.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.apache.hop.core.database.DatabaseMeta;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.util.Utils;
import org.apache.hop.core.variables.Variables;

/**
 * A database that lives for one test; see {@link Engine#create}. It keeps no connection open,
 * because that would lock other processes out of an embedded database's file.
 */
public final class TestDatabase implements AutoCloseable {
  /** The name of the Hop connection, unless a test gives another. */
  public static final String CONNECTION = "dw";

  private final DatabaseMeta meta;
  private final Product product;
  private final Runnable drop;

  TestDatabase(DatabaseMeta meta, Product product, Runnable drop) {
    this.product = product;
    this.meta = meta;
    this.drop = drop;
  }

  /** A file would be opened and compacted anew for each connection. */
  static TestDatabase inH2Memory() {
    DatabaseMeta meta =
        describe("H2", "", "", "mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1", "", "");
    TestDatabase database = new TestDatabase(meta, Product.H2, () -> {});
    return new TestDatabase(meta, Product.H2, () -> database.execute("SHUTDOWN"));
  }

  static TestDatabase inFile(String connectionType, Product product, String fileName)
      throws IOException {
    Path folder = Files.createTempDirectory("hop-scd-database");
    DatabaseMeta meta =
        describe(connectionType, "", "", folder.resolve(fileName).toString(), "", "");
    return new TestDatabase(meta, product, () -> FileUtils.deleteQuietly(folder.toFile()));
  }

  static DatabaseMeta describe(
      String type, String host, String port, String database, String user, String password) {
    TestHop.start();
    return new DatabaseMeta(CONNECTION, type, "Native", host, database, port, user, password);
  }

  public String quote(String name) {
    String mark = product == Product.MYSQL ? "`" : "\"";
    return mark + name.replace(mark, mark + mark) + mark;
  }

  /** Whether a failed load may leave new tables, which are empty. */
  public boolean keepsNewTables() {
    return !Set.of(Product.DUCKDB, Product.POSTGRESQL, Product.SQLITE, Product.SQL_SERVER)
        .contains(product);
  }

  /** A copy, which the test may change. */
  public DatabaseMeta databaseMeta() {
    return new DatabaseMeta(meta);
  }

  /** The value of hop-run's {@code -p} that points the samples at this database. */
  public String sampleParameters() {
    return switch (meta.getPluginId()) {
      case "DuckDB" -> "CONNECTION=duckdb,DUCKDB_FILE=" + meta.getDatabaseName();
      case "POSTGRESQL" ->
          "CONNECTION=postgres,PG_HOST=%s,PG_PORT=%s,PG_DATABASE=%s,PG_USER=%s,PG_PASSWORD=%s"
              .formatted(
                  meta.getHostname(),
                  meta.getPort(),
                  meta.getDatabaseName(),
                  meta.getUsername(),
                  meta.getPassword());
      default -> throw new IllegalStateException("The samples do not use " + meta.getPluginId());
    };
  }

  /** A new connection, for the caller to close. */
  public Connection connect() throws SQLException {
    try {
      return connect(meta.getURL(new Variables()), meta.getUsername(), meta.getPassword());
    } catch (HopException e) {
      throw new SQLException(e);
    }
  }

  static Connection connect(String url, String user, String password) throws SQLException {
    return Utils.isEmpty(user)
        ? DriverManager.getConnection(url)
        : DriverManager.getConnection(url, user, password);
  }

  public void execute(String... statements) {
    try (Connection connection = connect()) {
      for (String sql : statements) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(product.spell(sql));
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(String.join("; ", statements), e);
    }
  }

  /** The query's result as {@link PlainText}. */
  public List<List<String>> rows(String query) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      List<List<String>> rows = new ArrayList<>();
      while (results.next()) {
        rows.add(PlainText.currentRow(results, product));
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  @Override
  public void close() {
    drop.run();
  }
}
