package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.timeline.HistoryException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Describes tables of MySQL and MariaDB, with the collations and engines that JDBC leaves out. */
final class MySqlCatalog {
  private static final String WHERE =
      " WHERE table_schema = COALESCE(NULLIF(?, ''), DATABASE()) AND table_name = ?";

  /** MySQL gives a constant default without its quotes, and marks all others. */
  private static final String COLUMNS =
      """
      SELECT table_schema, table_name, column_name,
        CONCAT(column_type, COALESCE(CONCAT(' COLLATE ', collation_name), '')), %s,
        LOWER(extra) REGEXP 'auto_increment|generated',
        COALESCE(collation_name IN ('utf8mb4_nopad_bin', 'utf8mb4_0900_bin'), TRUE),
        data_type, LEAST(COALESCE(character_maximum_length, numeric_precision, 0), 65535),
        COALESCE(numeric_scale, datetime_precision, -1), column_comment
      FROM information_schema.columns %s ORDER BY ordinal_position
      """;

  private static final String ENGINE =
      "SELECT t.engine FROM information_schema.tables t"
          + " JOIN information_schema.engines e ON e.engine = t.engine AND e.transactions <> 'YES'"
          + WHERE;

  private final Session session;
  private final String columns;
  private final Set<TableName> transactional = ConcurrentHashMap.newKeySet();

  MySqlCatalog(Session session, boolean mariaDb) {
    this.session = session;
    columns =
        COLUMNS.formatted(
            mariaDb ? "column_default" : "IF(column_default IS NULL, NULL, '0')", WHERE);
  }

  Optional<Table> describe(TableName table) {
    return CatalogRow.table(
        session.list(
            columns, Dialect.schemaAndName(table), row -> CatalogRow.read(row, type(row))));
  }

  private static ValueType type(ResultSet row) throws SQLException {
    ValueType type =
        MySqlTypes.of(row.getString(8), row.getString(4), row.getInt(9), row.getInt(10));
    return type.kind() == Kind.TIME && MySqlTypes.INSTANTS.equals(row.getString(11))
        ? ValueType.time(type.grain(), true)
        : type;
  }

  void trust(TableName table) {
    transactional.add(table);
  }

  void requireTransactions(TableName table) {
    if (transactional.contains(table)) {
      return;
    }
    List<String> engines =
        session.list(ENGINE, Dialect.schemaAndName(table), row -> row.getString(1));
    if (!engines.isEmpty()) {
      throw new HistoryException(
          "Table %s has the engine %s, which cannot undo a failed load. Alter it to ENGINE=InnoDB."
              .formatted(table, engines.get(0)));
    }
    trust(table);
  }
}
