package io.hopscd.core.recipe;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.timeline.HistoryException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives attribute values the form in which their columns store them, and counts rounding. */
public final class ColumnFit {
  private final StatedZone zone;
  private final boolean inferredTypes;
  private long rounded;

  /** With {@code inferredTypes} the columns came from a first load, so nothing may be lost. */
  public ColumnFit(StatedZone zone, boolean inferredTypes) {
    this.zone = zone;
    this.inferredTypes = inferredTypes;
  }

  public @Nullable Object key(Field column, @Nullable Object value) {
    return column.conformKey(zone.convert(value, column.type()));
  }

  public @Nullable Object attribute(Field column, @Nullable Object given) {
    Object value = zone.convert(given, column.type());
    if (inferredTypes && !isFlagColumn(column.type(), value)) {
      return exactly(column, value);
    }
    Object stored = column.conform(value);
    rounded += column.isRounded(value, stored) ? 1 : 0;
    return stored;
  }

  /** A database without a boolean type gets a number or one character for a flag. */
  private static boolean isFlagColumn(ValueType column, @Nullable Object value) {
    return value instanceof Boolean && (column.kind().isNumber() || column.size() == 1);
  }

  private static @Nullable Object exactly(Field column, @Nullable Object value) {
    try {
      return column.conformExactly(value);
    } catch (HistoryException e) {
      throw new HistoryException(
          e.getMessage()
              + " To state that, switch off \"Create the table if it is missing\" in SCD dimension update.",
          e);
    }
  }

  /** A line for the log, if anything was rounded. */
  public Optional<String> summary() {
    return rounded == 0
        ? Optional.empty()
        : Optional.of("Values rounded to fit their columns: " + rounded + ".");
  }
}
