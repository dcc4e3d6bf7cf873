package io.hopscd.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an account that owns nothing needs of a database: its grants, and the table of locks. */
public final class Access {
  private final Dialect dialect;
  private final Names names;

  public Access(Dialect dialect) {
    this.dialect = dialect;
    names = dialect.names();
  }

  private Optional<LockTable> locksOf(TableName table) {
    if (dialect instanceof PostgreSql || dialect instanceof MySql || dialect instanceof SqlServer) {
      return Optional.empty();
    }
    return Optional.of(
        dialect instanceof Snowflake
            ? SnowflakeVisibility.lockTable(dialect, table)
            : new LockTable(dialect, table.sibling(LockTable.NAME)));
  }

  /** The statements that would create the missing lock tables of these tables. */
  public List<String> lockStatements(List<TableName> tables) {
    return tables.stream()
        .flatMap(table -> locksOf(table).stream())
        .filter(locks -> dialect.describe(locks.name()).isEmpty())
        .flatMap(locks -> locks.creation().stream())
        .distinct()
        .toList();
  }

  public List<TableName> lockTables(List<TableName> tables) {
    return tables.stream()
        .flatMap(table -> locksOf(table).stream())
        .map(LockTable::name)
        .distinct()
        .toList();
  }

  /** None for a database without accounts. Of {@code updated}, rows are only read and changed. */
  public List<String> grants(
      String grantee, List<TableName> written, List<TableName> updated, List<TableName> sequences) {
    if (dialect instanceof DuckDb || dialect instanceof Sqlite) {
      return List.of();
    }
    List<String> rights = new ArrayList<>();
    Stream.concat(written.stream(), updated.stream())
        .map(TableName::schema)
        .distinct()
        .forEach(schema -> rights.addAll(onSchema(schema)));
    written.forEach(table -> rights.add("SELECT, INSERT, UPDATE, DELETE ON " + names.quote(table)));
    updated.forEach(table -> rights.add("SELECT, UPDATE ON " + names.quote(table)));
    sequences.forEach(sequence -> onSequence(names.quote(sequence)).ifPresent(rights::add));
    return rights.stream()
        .distinct()
        .map(right -> "GRANT " + right + " TO " + account(grantee))
        .toList();
  }

  private List<String> onSchema(@Nullable String given) {
    Session session = dialect.session();
    String database =
        session.call("Asking for the database", c -> requireNonNullElse(c.getCatalog(), ""));
    if (dialect instanceof MySql) {
      return List.of(
          "CREATE TEMPORARY TABLES ON " + names.quote(requireNonNullElse(given, database)) + ".*");
    }
    if (!(dialect instanceof PostgreSqlFamily || dialect instanceof Snowflake)) {
      return List.of();
    }
    String schema =
        given != null
            ? given
            : session.call(
                "Asking for the schema", c -> requireNonNullElse(c.getSchema(), "public"));
    String usage = "USAGE ON SCHEMA " + names.quote(schema);
    if (dialect instanceof CockroachDb) {
      return List.of(usage);
    }
    String right = dialect instanceof Snowflake ? "USAGE" : "TEMPORARY";
    return List.of(right + " ON DATABASE " + names.quote(database), usage);
  }

  private Optional<String> onSequence(String sequence) {
    if (dialect instanceof H2) {
      return Optional.empty();
    }
    if (dialect instanceof MySql) {
      return Optional.of("SELECT, INSERT ON " + sequence);
    }
    if (dialect instanceof Oracle) {
      return Optional.of("SELECT ON " + sequence);
    }
    return Optional.of(
        (dialect instanceof SqlServer ? "UPDATE ON " : "USAGE ON SEQUENCE ") + sequence);
  }

  /** A MySQL account may name its host. */
  private String account(String grantee) {
    int at = dialect instanceof MySql ? grantee.lastIndexOf('@') : -1;
    return at < 0
        ? names.quote(names.fold(grantee))
        : names.quote(grantee.substring(0, at)) + "@" + names.quote(grantee.substring(at + 1));
  }
}
