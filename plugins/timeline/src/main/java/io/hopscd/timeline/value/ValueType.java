package io.hopscd.timeline.value;

import io.hopscd.timeline.HistoryException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Date;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a column can hold.
 *
 * @param size characters of text, digits of a decimal, or bits of an integer or float; 0 for any
 * @param scale digits after the point of a decimal that has a size
 * @param padded whether trailing blanks mean nothing, as in CHAR
 * @param zoned whether times are instants rather than wall-clock times
 */
public record ValueType(
    Kind kind, int size, int scale, boolean padded, Grain grain, boolean zoned) {
  public static final ValueType TEXT = of(Kind.TEXT, 0);
  public static final ValueType BIGINT = of(Kind.INTEGER, 64);
  public static final ValueType INTEGER = of(Kind.INTEGER, 32);
  public static final ValueType BOOLEAN = of(Kind.BOOLEAN, 0);
  public static final ValueType TIMESTAMP = time(Grain.MICROSECOND, false);

  public static ValueType of(Kind kind, int size) {
    return new ValueType(kind, size, 0, false, Grain.NANOSECOND, false);
  }

  public static ValueType paddedText(int length) {
    return new ValueType(Kind.TEXT, length, 0, true, Grain.NANOSECOND, false);
  }

  public static ValueType decimal(int digits, int scale) {
    return new ValueType(Kind.DECIMAL, digits, scale, false, Grain.NANOSECOND, false);
  }

  public static ValueType time(Grain grain, boolean zoned) {
    return new ValueType(Kind.TIME, 0, 0, false, grain, zoned && !grain.equals(Grain.DAY));
  }

  /** The value as a column of this type stores it. Refuses a value that does not fit. */
  public @Nullable Object conform(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    return switch (kind) {
      case TEXT -> conformText(Conversions.toText(value));
      case INTEGER -> conformInteger(value);
      case DECIMAL -> conformDecimal(Conversions.toDecimal(value));
      case FLOAT -> conformFloat(value);
      case BOOLEAN -> Conversions.toBoolean(value);
      case TIME -> conformTime(Conversions.toTime(value));
      case BINARY -> Conversions.toBinary(value);
      case UUID -> Conversions.toUuid(value);
    };
  }

  public Date conformTime(Date time) {
    return grain.truncate(zoned ? time : Times.withoutZone(time));
  }

  private @Nullable String conformText(String text) {
    String stored = padded ? withoutPadding(text) : text;
    if (size > 0 && stored.length() > size && stored.codePointCount(0, stored.length()) > size) {
      throw new HistoryException(
          Values.show(stored) + " is longer than the column's " + size + " characters.");
    }
    return stored.isEmpty() ? EmptyText.value() : stored;
  }

  public static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  private Object conformInteger(Object value) {
    Long whole = value instanceof Long exact ? exact : roundToLong(value);
    if (size > 0 && size < 64 && whole >> (size - 1) != whole >> 63) {
      throw tooLarge(value);
    }
    return whole;
  }

  private Long roundToLong(Object value) {
    BigInteger whole =
        Conversions.toDecimal(value).setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (whole.bitLength() > 63) {
      throw tooLarge(value);
    }
    return whole.longValue();
  }

  private BigDecimal conformDecimal(BigDecimal number) {
    if (size == 0) {
      return number;
    }
    BigDecimal stored = number.setScale(scale, RoundingMode.HALF_UP);
    if (stored.precision() > size) {
      throw tooLarge(number);
    }
    return stored;
  }

  private Double conformFloat(Object value) {
    Double number = value instanceof Double exact ? exact : Conversions.toDouble(value);
    Double stored = size == 32 ? Double.valueOf(number.floatValue()) : number;
    if (stored.isInfinite() && !stored.equals(value)) {
      throw tooLarge(value);
    }
    return stored;
  }

  private HistoryException tooLarge(Object value) {
    return new HistoryException(Values.show(value) + " is too large for the column.");
  }
}
