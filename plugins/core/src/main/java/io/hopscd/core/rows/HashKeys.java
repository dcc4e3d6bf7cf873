package io.hopscd.core.rows;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keys for hash maps. */
public final class HashKeys {
  private HashKeys() {}

  /** An object that equals another just if the values, each of one column's type, are the same. */
  public static Object of(@Nullable Object[] key) {
    return key.length == 1
        ? canonical(key[0])
        : Arrays.stream(key).map(HashKeys::canonical).toList();
  }

  private static Object canonical(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros();
    }
    if (value instanceof Time time) {
      return Times.of(time.seconds(), time.nanos(), time.isInstant());
    }
    if (value instanceof Double number) {
      return number + 0.0;
    }
    return value instanceof byte[] binary ? ByteBuffer.wrap(binary) : requireNonNull(value);
  }
}
