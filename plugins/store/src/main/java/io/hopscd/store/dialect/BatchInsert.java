package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.TableName;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts rows with one JDBC batch. */
final class BatchInsert {
  private final Dialect dialect;

  BatchInsert(Dialect dialect) {
    this.dialect = dialect;
  }

  void insert(TableName table, List<Column> columns, List<@Nullable Object[]> rows) {
    String sql =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                dialect.names.quote(table),
                dialect.names.list(columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    dialect.session.prepare(
        sql,
        List.of(),
        statement -> {
          try (statement) {
            for (@Nullable Object[] row : rows) {
              bind(statement, columns, row);
              statement.addBatch();
            }
            return statement.executeBatch();
          }
        });
  }

  private void bind(PreparedStatement statement, List<Column> columns, @Nullable Object[] row)
      throws SQLException {
    for (int i = 0; i < columns.size(); i++) {
      Object value = row[i];
      if (value == null) {
        statement.setNull(i + 1, columns.get(i).jdbcType());
      } else {
        statement.setObject(i + 1, dialect.values().parameter(value, columns.get(i).type()));
      }
    }
  }
}
