package io.hopscd.store.dialect;

import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.ValueType;

/** Type names that several databases share. */
final class CommonTypes {
  static final ValueType UUID_TEXT = ValueType.of(Kind.TEXT, 36);

  /** The most that a decimal has in most databases. */
  static final int MOST_DIGITS = 38;

  private CommonTypes() {}

  static String boundedDecimal(ValueType type) {
    return decimal(
        type.size() == 0 || type.size() > MOST_DIGITS ? ValueType.decimal(MOST_DIGITS, 12) : type);
  }

  static String integer(ValueType type) {
    return switch (type.size()) {
      case 16 -> "SMALLINT";
      case 32 -> "INTEGER";
      default -> "BIGINT";
    };
  }

  static String decimal(ValueType type) {
    return "DECIMAL(" + type.size() + "," + type.scale() + ")";
  }

  static String floating(ValueType type) {
    return type.size() == 32 ? "REAL" : "DOUBLE PRECISION";
  }

  /** Timestamps get microseconds, whatever grain their values have. */
  static String time(ValueType type) {
    if (type.grain().equals(Grain.DAY)) {
      return "DATE";
    }
    return type.zoned() ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP";
  }
}
