package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Column;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a temporary table of text columns through DuckDB's appender. */
final class DuckDbAppender {
  private DuckDbAppender() {}

  static int append(
      Connection connection, String table, List<Column> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    Object driver = DriverCalls.unwrap(connection, "org.duckdb.DuckDBConnection");
    Method create = DriverCalls.method(driver, "createAppender", String.class, String.class);
    Object appender = DriverCalls.invoke(create, driver, "main", table);
    Method beginRow = DriverCalls.method(appender, "beginRow");
    Method append = DriverCalls.method(appender, "append", String.class);
    Method endRow = DriverCalls.method(appender, "endRow");
    ValueType[] types = columns.stream().map(Column::type).toArray(ValueType[]::new);
    try {
      for (@Nullable Object[] row : rows) {
        DriverCalls.invoke(beginRow, appender);
        for (int i = 0; i < types.length; i++) {
          Object value = row[i];
          DriverCalls.invoke(append, appender, value == null ? null : SqlText.of(value, types[i]));
        }
        DriverCalls.invoke(endRow, appender);
      }
      // Closing would flush too, but would not report a failure.
      DriverCalls.invoke(DriverCalls.method(appender, "flush"), appender);
      return rows.size();
    } finally {
      DriverCalls.invoke(DriverCalls.method(appender, "close"), appender);
    }
  }
}
