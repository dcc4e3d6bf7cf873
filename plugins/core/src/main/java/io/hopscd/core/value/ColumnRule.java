package io.hopscd.core.value;

/** What one database adds to a column's type: its limits, and its way of spelling a value. */
@FunctionalInterface
public interface ColumnRule {
  ColumnRule NONE = value -> value;

  /** For a type that the database respells in ways that we cannot foresee. */
  ColumnRule INCOMPARABLE = value -> value;

  /** Takes a value of the column's kind, and returns it as it will be read back, or refuses it. */
  Object apply(Object value);

  /** Stored text in the spelling of {@link #apply}, where drivers differ in theirs. */
  default String fromDriver(String text) {
    return text;
  }
}
