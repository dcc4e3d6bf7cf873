package io.hopscd.core.rows;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Rows as bytes, exact to the nanosecond. The bytes never outlive the process that wrote them. */
final class RowCodec extends GrowingBuffer {
  private static final byte NULL = 0;
  private static final byte LATIN_TEXT = 1;
  private static final byte WIDE_TEXT = 2;
  private static final byte LONG = 3;
  private static final byte DOUBLE = 4;
  private static final byte SMALL_DECIMAL = 5;
  private static final byte CLOCK_TIME = 6;
  private static final byte INSTANT = 7;
  private static final byte BOOLEAN = 8;
  private static final byte BINARY = 9;
  private static final byte SERIALIZED = 10;
  private static final byte OFFSET_TIME = 11;

  /** Appends a row to the bytes that {@link #drain} hands over. */
  void write(@Nullable Object[] row) throws IOException {
    reserve(0).putInt(row.length);
    for (Object value : row) {
      writeValue(value);
    }
  }

  private void writeValue(@Nullable Object value) throws IOException {
    ByteBuffer out = reserve(0);
    if (value == null) {
      out.put(NULL);
    } else if (value instanceof String text) {
      writeText(text);
    } else if (value instanceof Long number) {
      out.put(LONG).putLong(number);
    } else if (value instanceof Time time) {
      boolean hasOffset = time.offset() != Time.NO_OFFSET;
      out.put(hasOffset ? OFFSET_TIME : time.isInstant() ? INSTANT : CLOCK_TIME)
          .putLong(time.seconds())
          .putInt(time.nanos());
      if (hasOffset) {
        out.putInt(time.offset());
      }
    } else if (value instanceof BigDecimal number && number.precision() < 19) {
      out.put(SMALL_DECIMAL).putLong(number.unscaledValue().longValue()).putInt(number.scale());
    } else if (value instanceof Double number) {
      out.put(DOUBLE).putDouble(number);
    } else if (value instanceof Boolean flag) {
      out.put(BOOLEAN).put((byte) (flag ? 1 : 0));

    } else if (value instanceof byte[] binary) {
      writeBytes(BINARY, binary);
    } else {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
        objects.writeObject(value);
      }
      writeBytes(SERIALIZED, bytes.toByteArray());
    }
  }

  private void writeText(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        ByteBuffer out = reserve(2 * text.length()).put(WIDE_TEXT).putInt(text.length());
        out.asCharBuffer().put(text);
        out.position(out.position() + 2 * text.length());
        return;
      }
    }
    writeBytes(LATIN_TEXT, text.getBytes(StandardCharsets.ISO_8859_1));
  }

  private void writeBytes(byte tag, byte[] bytes) {
    reserve(bytes.length).put(tag).putInt(bytes.length).put(bytes);
  }

  static @Nullable Object[] read(ByteBuffer in) throws IOException {
    @Nullable Object[] row = new Object[in.getInt()];
    for (int i = 0; i < row.length; i++) {
      row[i] =
          switch (in.get()) {
            case NULL -> null;
            case LATIN_TEXT -> readLatinText(in);
            case WIDE_TEXT -> readWideText(in);
            case LONG -> in.getLong();
            case DOUBLE -> in.getDouble();
            case SMALL_DECIMAL -> BigDecimal.valueOf(in.getLong(), in.getInt());
            case CLOCK_TIME -> Times.of(in.getLong(), in.getInt(), false);
            case INSTANT -> Times.of(in.getLong(), in.getInt(), true);
            case OFFSET_TIME -> Times.withOffset(in.getLong(), in.getInt(), in.getInt());
            case BOOLEAN -> in.get() == 1;
            case BINARY -> readBytes(in);
            default -> readSerialized(in);
          };
    }
    return row;
  }

  private static String readLatinText(ByteBuffer in) {
    int length = in.getInt();
    int start = in.position();
    in.position(start + length);
    return new String(in.array(), in.arrayOffset() + start, length, StandardCharsets.ISO_8859_1);
  }

  private static String readWideText(ByteBuffer in) {
    char[] chars = new char[in.getInt()];
    in.asCharBuffer().get(chars);
    in.position(in.position() + 2 * chars.length);
    return new String(chars);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  private static Object readSerialized(ByteBuffer in) throws IOException {
    try (ObjectInputStream objects =
        new ObjectInputStream(new ByteArrayInputStream(readBytes(in)))) {
      return objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
