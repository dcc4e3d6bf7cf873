package io.hopscd.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hopscd.core.rows.GrowingBuffer;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.timeline.HistoryException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Values in PostgreSQL's binary form, which spares both sides the formatting and parsing of text.
 */
final class PostgreSqlBinary extends GrowingBuffer {
  private static final Set<String> TEXT_TYPES =
      Set.of("text", "character varying", "character", "bpchar");

  /** PostgreSQL counts from 2000-01-01. */
  private static final long EPOCH_DAYS = 10_957;

  private static final long EPOCH_SECONDS = EPOCH_DAYS * 86_400;

  /** A numeric is a list of digits in this base. */
  private static final int BASE = 10_000;

  private static final BigInteger BIG_BASE = BigInteger.valueOf(BASE);
  private static final short NEGATIVE = 0x4000;

  /** Types that we take for text without knowing them have binary forms of their own. */
  static boolean canWrite(Column column) {
    return column.type().kind() != Kind.TEXT || TEXT_TYPES.contains(column.sqlType());
  }

  void writeFieldCount(int count) {
    reserve(0).putShort((short) count);
  }

  /** The value has been conformed to the type. */
  void write(@Nullable Object value, ValueType type) {
    ByteBuffer out = reserve(0);
    if (value == null) {
      out.putInt(-1);
      return;
    }
    switch (type.kind()) {
      case TEXT -> writeBytes(value.toString().getBytes(UTF_8));
      case BINARY -> writeBytes((byte[]) value);
      case INTEGER -> writeInteger(((Number) value).longValue(), type.size());
      case DECIMAL -> writeDecimal(Values.decimal((Number) value));
      case FLOAT -> writeFloat(((Number) value).doubleValue(), type.size());
      case BOOLEAN -> out.putInt(1).put((byte) ((Boolean) value ? 1 : 0));
      case TIME -> writeTime((Time) value, type);
      case UUID -> {
        UUID id = UUID.fromString((String) value);
        out.putInt(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
      }
    }
  }

  private void writeBytes(byte[] bytes) {
    reserve(bytes.length).putInt(bytes.length).put(bytes);
  }

  private void writeInteger(long number, int bits) {
    if (bits < 64 && number >> (bits - 1) != number >> 63) {
      throw new HistoryException(
          number + " is too large for a column of " + bits + " bits. Widen the column.");
    }
    ByteBuffer out = reserve(0).putInt(bits / 8);
    switch (bits) {
      case 16 -> out.putShort((short) number);
      case 32 -> out.putInt((int) number);
      default -> out.putLong(number);
    }
  }

  private void writeFloat(double number, int bits) {
    if (bits == 32) {
      reserve(0).putInt(4).putFloat((float) number);
    } else {
      reserve(0).putInt(8).putDouble(number);
    }
  }

  private void writeTime(Time time, ValueType type) {
    boolean days = type.grain().equals(Grain.DAY);
    if (Times.isInfinite(time)) {
      long highest = days ? Integer.MAX_VALUE : Long.MAX_VALUE;
      writeInteger(time.seconds() > 0 ? highest : ~highest, days ? 32 : 64);
    } else if (days) {
      writeInteger(Times.local(time).toLocalDate().toEpochDay() - EPOCH_DAYS, 32);
    } else {

      writeInteger(
          Math.multiplyExact(time.seconds() - EPOCH_SECONDS, 1_000_000) + time.nanos() / 1000, 64);
    }
  }

  /** Leading and trailing zero digits are the server's to strip. */
  private void writeDecimal(BigDecimal number) {
    int scale = Math.max(0, number.scale());
    int fractionDigits = (scale + 3) / 4;
    BigDecimal aligned = number.setScale(4 * fractionDigits);
    int digits = (aligned.precision() + 3) / 4;
    if (digits > Short.MAX_VALUE || scale >= NEGATIVE) {
      throw new HistoryException(
          Values.show(number) + " has more digits than PostgreSQL can hold.");
    }
    ByteBuffer out = reserve(2 * digits).putInt(8 + 2 * digits);
    out.putShort((short) digits).putShort((short) (digits - fractionDigits - 1));
    out.putShort(number.signum() < 0 ? NEGATIVE : 0).putShort((short) scale);
    int start = out.position();
    int place = start + 2 * digits;
    out.position(place);
    BigInteger rest = aligned.abs().unscaledValue();
    while (rest.bitLength() >= Long.SIZE) {
      BigInteger[] split = rest.divideAndRemainder(BIG_BASE);
      place -= 2;
      out.putShort(place, split[1].shortValue());
      rest = split[0];
    }
    for (long small = rest.longValue(); place > start; small /= BASE) {
      place -= 2;
      out.putShort(place, (short) (small % BASE));
    }
  }
}
