package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Session;
import java.util.Set;
import java.util.function.Function;

/** Picks the dialect for a connection. */
public final class Dialects {
  private Dialects() {}

  /**
   * Databases that only speak PostgreSQL's protocol call themselves PostgreSQL too, so Hop's ID for
   * the connection type has a say.
   *
   * @param typeNames Hop's column types for the connection, for databases that we do not know
   */
  public static Dialect of(
      Session session, String connectionType, Function<ValueType, String> typeNames) {
    String product =
        session.call(
            "Asking for the database's name", c -> c.getMetaData().getDatabaseProductName());
    if (product.equals("PostgreSQL") && Set.of("POSTGRESQL", "GENERIC").contains(connectionType)) {
      return new PostgreSql(session);
    }
    return switch (product) {
      case "DuckDB" -> new DuckDb(session);
      case "MySQL", "MariaDB" -> new MySql(session);
      case "SQLite" -> new Sqlite(session);
      case "Microsoft SQL Server" -> new SqlServer(session);
      case "Oracle" -> new Oracle(session, typeNames);
      case "Snowflake" -> new Snowflake(session);
      default ->
          connectionType.equals("H2")
              ? new H2(session, typeNames)
              : new StandardSql(session, typeNames);
    };
  }
}
