package io.hopscd.core.value;

import java.util.UUID;

/** The families of values that a field or a column can hold. */
public enum Kind {
  TEXT,
  INTEGER,
  DECIMAL,
  FLOAT,
  BOOLEAN,
  TIME,
  BINARY,
  UUID;

  public static Kind of(Object value) {
    if (value instanceof Number) {
      return value instanceof Long ? INTEGER : value instanceof Double ? FLOAT : DECIMAL;
    }
    if (value instanceof Time) {
      return TIME;
    }
    return value instanceof Boolean ? BOOLEAN : value instanceof byte[] ? BINARY : TEXT;
  }

  public boolean isNumber() {
    return this == INTEGER || this == DECIMAL || this == FLOAT;
  }

  /** Whether values of both kinds can be the same key. */
  public boolean matches(Kind other) {
    return this == other || (isNumber() && other.isNumber()) || (isText() && other.isText());
  }

  private boolean isText() {
    return this == TEXT || this == UUID;
  }
}
