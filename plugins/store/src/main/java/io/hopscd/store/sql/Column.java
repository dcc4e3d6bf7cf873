package io.hopscd.store.sql;

import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.ValueType;
import java.util.Arrays;
import java.util.List;

/**
 * A column of a table or a query.
 *
 * @param sqlType the database's own name for the type
 * @param generated whether the database fills it when an insert leaves it out
 */
public record Column(String name, ValueType type, String sqlType, int jdbcType, boolean generated) {

  public Field field() {
    return new Field(name, type);
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  public static List<Column> pick(List<Column> columns, int[] places) {
    return Arrays.stream(places).mapToObj(columns::get).toList();
  }
}
