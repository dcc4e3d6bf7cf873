package io.hopscd.jdbc.journal;

import io.hopscd.jdbc.sql.TableName;

/**
 * A table whose rows depend on a dimension's, or on whose rows the dimension's depend.
 *
 * @param keyColumn of a fact table, the column with the surrogate key; else empty
 * @param dateColumn of a fact table, the column by which that key is chosen; else empty
 */
public record Link(Kind kind, TableName table, String keyColumn, String dateColumn) {
  /** What the table is to the dimension. */
  public enum Kind {
    FACTS,
    FOLLOWER,
    PARENT
  }

  public static Link of(Kind kind, TableName table) {
    return new Link(kind, table, "", "");
  }

  boolean hasSameColumn(Link other) {
    return kind == other.kind && table.equals(other.table) && keyColumn.equals(other.keyColumn);
  }

  @Override
  public String toString() {
    return keyColumn.isEmpty() ? table.toString() : table + "." + keyColumn;
  }
}
