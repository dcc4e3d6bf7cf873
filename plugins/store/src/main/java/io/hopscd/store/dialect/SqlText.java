package io.hopscd.store.dialect;

import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import io.hopscd.timeline.value.Values;
import java.util.Date;

/** Values in the text form that PostgreSQL and DuckDB cast to any type without loss. */
final class SqlText {
  private SqlText() {}

  static void append(Object value, ValueType type, StringBuilder text) {
    if (value instanceof Long number) {
      text.append(number.longValue());
    } else if (value instanceof Date time) {
      boolean zoned = type.zoned() && !Times.isInfinite(time);
      Times.format(zoned ? Times.utc(time).toLocalDateTime() : Times.local(time), text);
      if (zoned) {
        text.append("+00");
      }
    } else {
      text.append(Values.text(value));
    }
  }

  static String of(Object value, ValueType type) {
    if (value instanceof String text) {
      return text;
    }
    StringBuilder text = new StringBuilder(32);
    append(value, type, text);
    return text.toString();
  }
}
