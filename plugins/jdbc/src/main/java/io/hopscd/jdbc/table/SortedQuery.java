package io.hopscd.jdbc.table;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.jdbc.dialect.Dialect;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Cursor;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;

/** A table or query, read in the order that the sorted transforms expect. */
public final class SortedQuery {
  private final Dialect dialect;
  private final Query query;
  private final List<Column> columns;

  private SortedQuery(Dialect dialect, Query query, List<Column> columns) {
    this.dialect = dialect;
    this.query = query;
    this.columns = columns;
  }

  public static SortedQuery of(Store store, Table table) {
    return new SortedQuery(
        store.dialect(), Scans.everything(store, table.name(), table.columns()), table.columns());
  }

  public static SortedQuery of(Store store, Query query) {
    List<Object> parameters =
        query.parameters().stream()
            .map(value -> value instanceof String text ? store.dialect().typedByUser(text) : value)
            .toList();
    Query bare = new Query(query.sql().replaceFirst("[;\\s]+$", ""), parameters);
    return new SortedQuery(store.dialect(), bare, store.dialect().describe(bare));
  }

  public List<Column> columns() {
    return columns;
  }

  public Column timeColumn(String name) {
    Column time = column(name);
    if (time.type().kind() != Kind.TIME) {
      throw new HistoryException(
          "Column "
              + time.name()
              + " is "
              + time.sqlType()
              + ". To start from a time, make it a date or a timestamp.");
    }
    return time;
  }

  /** Only the rows from a time on, and those without a time, which are not to vanish unseen. */
  public SortedQuery since(Column time, Time earliest) {
    List<Object> parameters = new ArrayList<>(query.parameters());
    String limit = dialect.comparable(time, "?");
    Object value = dialect.values().parameter(earliest, time.type());
    limit.chars().filter(mark -> mark == '?').forEach(mark -> parameters.add(value));
    String name = dialect.comparable(time, dialect.names().quote(time.name()));
    String sql = "SELECT * FROM (\n%s\n) r WHERE %s >= %s OR %s IS NULL";
    return new SortedQuery(
        dialect, new Query(sql.formatted(query.sql(), name, limit, name), parameters), columns);
  }

  public Cursor open(List<String> sortColumns) {
    String order =
        sortColumns.stream().map(name -> dialect.sortTerm(column(name))).collect(joining(", "));
    String sql =
        "SELECT * FROM (\n" + query.sql() + "\n) q" + (order.isEmpty() ? "" : " ORDER BY " + order);
    return dialect.stream(new Query(sql, query.parameters()), columns);
  }

  public Column column(String name) {
    int place = Field.indexOf(Column.names(columns), name);
    if (place < 0) {
      throw new HistoryException(
          "The input has no column %s; it has %s. Correct the name."
              .formatted(name, String.join(", ", Column.names(columns))));
    }
    return columns.get(place);
  }
}
