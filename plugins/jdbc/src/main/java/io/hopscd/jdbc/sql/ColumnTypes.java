package io.hopscd.jdbc.sql;

import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import java.sql.Types;
import java.util.Locale;
import java.util.UUID;

/** What JDBC says of a column, as a type of ours. A type that we do not know travels as text. */
public final class ColumnTypes {
  private ColumnTypes() {}

  /** {@code digits} is negative where the driver does not tell. */
  public static ValueType of(int jdbcType, String sqlType, int size, int digits) {
    String name = sqlType.toLowerCase(Locale.ROOT);
    int length = size <= 0 || size == Integer.MAX_VALUE ? 0 : size;
    Grain grain = digits < 0 ? Grain.MICROSECOND : Grain.ofFractionDigits(digits);
    if (name.equals("uuid")) {
      return ValueType.of(Kind.UUID, 0);
    }
    return switch (jdbcType) {
      case Types.CHAR, Types.NCHAR -> ValueType.paddedText(length);
      case Types.VARCHAR, Types.NVARCHAR -> ValueType.of(Kind.TEXT, length);
      case Types.TINYINT, Types.SMALLINT -> ValueType.of(Kind.INTEGER, 16);
      case Types.INTEGER -> ValueType.INTEGER;
      case Types.BIGINT -> ValueType.BIGINT;
      case Types.NUMERIC, Types.DECIMAL -> ValueType.decimal(length, Math.max(0, digits));
      case Types.REAL -> ValueType.of(Kind.FLOAT, 32);
      case Types.FLOAT, Types.DOUBLE -> ValueType.of(Kind.FLOAT, 64);
      case Types.BOOLEAN -> ValueType.BOOLEAN;
      case Types.BIT -> size <= 1 ? ValueType.BOOLEAN : ValueType.TEXT;
      case Types.DATE -> ValueType.time(Grain.DAY, false);
      case Types.TIMESTAMP -> ValueType.time(grain, false);
      case Types.TIMESTAMP_WITH_TIMEZONE -> ValueType.time(grain, true);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          ValueType.of(Kind.BINARY, 0);
      default -> ValueType.TEXT;
    };
  }

  /** Whether a type holds text, and does not just travel as text. */
  public static boolean isText(int jdbcType) {
    return switch (jdbcType) {
      case Types.CHAR,
          Types.NCHAR,
          Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          true;
      default -> false;
    };
  }

  /** The JDBC type that holds values of ours. */
  public static int jdbcType(ValueType type) {
    return switch (type.kind()) {
      case TEXT, UUID -> type.padded() ? Types.CHAR : Types.VARCHAR;
      case INTEGER -> Types.BIGINT;
      case DECIMAL -> Types.DECIMAL;
      case FLOAT -> Types.DOUBLE;
      case BOOLEAN -> Types.BOOLEAN;
      case BINARY -> Types.VARBINARY;
      case TIME -> {
        if (type.grain().equals(Grain.DAY)) {
          yield Types.DATE;
        }
        yield type.zoned() ? Types.TIMESTAMP_WITH_TIMEZONE : Types.TIMESTAMP;
      }
    };
  }
}
