package io.hopscd.timeline.value;

import io.hopscd.timeline.HistoryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A named, typed place in a row. */
public record Field(String name, ValueType type) {

  /** The place of a name, whatever its letter case, as in Hop; an exact match wins. Else -1. */
  public static int indexOf(List<String> names, String name) {
    int exact = names.indexOf(name);
    for (int i = 0; exact < 0 && i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    return exact;
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  public @Nullable Object conform(@Nullable Object value) {
    try {
      return type.conform(value);
    } catch (HistoryException e) {
      throw new HistoryException(
          "Column " + name + ": " + e.getMessage() + " Correct the value or change the column.", e);
    }
  }

  /** A key is never rounded, since that would make two keys one. */
  public @Nullable Object conformKey(@Nullable Object value) {
    Object stored = conform(value);
    if (!(value instanceof String) && !(stored instanceof String) && !Values.same(value, stored)) {
      throw new HistoryException(
          "Key column %s would store %s as %s. Correct the key or change the column."
              .formatted(name, Values.show(value), Values.show(stored)));
    }
    return stored;
  }

  /** Refuses a key field that cannot be compared with this key column. */
  public void requireKeyMatch(Field given) {
    if (!type.kind().matches(given.type.kind())) {
      throw new HistoryException(
          "Key field %s is %s, but the key %s is %s. Convert the field, so that both are one type."
              .formatted(given.name, given.type.kind(), name, type.kind()));
    }
  }
}
