package io.hopscd.jdbc.dialect;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.timeline.HistoryException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the declared type of a SQLite column means to us. */
final class SqliteTypes {
  /** The digits that survive in a column of numeric affinity, which holds floats. */
  static final int FLOAT_DIGITS = 15;

  /** The word TEXT makes SQLite keep every digit. */
  private static final String LONG_DECIMAL = "DECIMAL_TEXT";

  private static final Pattern SIZE = Pattern.compile("\\(\\s*(\\d+)\\s*(?:,\\s*(\\d+)\\s*)?\\)");

  private SqliteTypes() {}

  static String name(ValueType type) {
    return switch (type.kind()) {
      case TEXT, UUID -> "TEXT";
      case INTEGER -> "BIGINT";
      case DECIMAL ->
          type.size() == 0
              ? LONG_DECIMAL
              : "%s(%d,%d)"
                  .formatted(
                      type.size() > FLOAT_DIGITS ? LONG_DECIMAL : "DECIMAL",
                      type.size(),
                      type.scale());
      case FLOAT -> "REAL";
      case BOOLEAN -> "BOOLEAN";
      case BINARY -> "BLOB";
      case TIME -> CommonTypes.time(type);
    };
  }

  static ValueType of(String declared) {
    String name = declared.toUpperCase(Locale.ROOT);
    Matcher size = SIZE.matcher(name);
    boolean sized = size.find();
    int first = sized ? Integer.parseInt(size.group(1)) : 0;
    if (has(name, "TIMESTAMP", "DATETIME")) {
      return ValueType.time(
          sized ? Grain.ofFractionDigits(first) : Grain.MICROSECOND,
          has(name, "WITH TIME ZONE", "TZ"));
    }
    if (has(name, "DECIMAL", "NUMERIC")) {
      return ValueType.decimal(
          first, sized ? Integer.parseInt(requireNonNullElse(size.group(2), "0")) : 0);
    }
    return switch (name) {
      case "DATE" -> ValueType.time(Grain.DAY, false);
      case "BOOL", "BOOLEAN" -> ValueType.BOOLEAN;
      case "BLOB" -> ValueType.of(Kind.BINARY, 0);
      default -> {
        if (has(name, "INT")) {
          yield ValueType.BIGINT;
        }
        yield has(name, "REAL", "FLOA", "DOUB") ? ValueType.of(Kind.FLOAT, 64) : ValueType.TEXT;
      }
    };
  }

  private static boolean has(String name, String... words) {
    return Arrays.stream(words).anyMatch(name::contains);
  }

  /** Refuses what SQLite would silently change. */
  static void requireStorable(List<Column> columns, List<@Nullable Object[]> rows) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (!column.type().kind().isNumber()
          || has(column.sqlType().toUpperCase(Locale.ROOT), "TEXT", "INT")) {
        continue;
      }
      for (@Nullable Object[] row : rows) {
        if ((row[i] instanceof Double real && real.isNaN())
            || (row[i] instanceof BigDecimal number && !survives(number))) {
          throw new HistoryException(
              "SQLite cannot keep %s in column %s, which is %s. Declare it as %s, or round the value."
                  .formatted(Values.show(row[i]), column.name(), column.sqlType(), LONG_DECIMAL));
        }
      }
    }
  }

  private static boolean survives(BigDecimal number) {
    return number.stripTrailingZeros().precision() <= FLOAT_DIGITS
        || (number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE);
  }
}
