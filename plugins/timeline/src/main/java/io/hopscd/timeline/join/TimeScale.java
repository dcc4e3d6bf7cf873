package io.hopscd.timeline.join;

import io.hopscd.timeline.value.SkippedTime;
import io.hopscd.timeline.value.Times;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Times as numbers, so that a search follows no pointer and makes no object. Validity columns
 * without a zone count on the wall clock, and those with one in elapsed time.
 */
final class TimeScale {
  /** Where a NULL start and a NULL end stand. */
  static final long NO_START = Long.MIN_VALUE;

  static final long NO_END = Long.MAX_VALUE;

  private static final long INFINITY = Long.MAX_VALUE - 1;
  private static final long MICROS = 1_000_000;
  private static final long FARTHEST_SECOND = INFINITY / MICROS - 100_000;

  /** 1700. Much earlier, Date counts in another calendar than the wall clock. */
  private static final long MODERN_MILLIS = -8_520_336_000_000L;

  private final TimeZone zone = TimeZone.getDefault();
  private final boolean zoned;

  TimeScale(boolean zoned) {
    this.zoned = zoned;
  }

  long micros(Date time) {
    long millis = time.getTime();
    long second = Math.floorDiv(millis, 1000);
    if (Math.abs(second) > FARTHEST_SECOND) {
      return second > 0 ? INFINITY : -INFINITY;
    }
    if (!zoned) {
      second =
          time instanceof SkippedTime || millis < MODERN_MILLIS
              ? Times.local(time).toEpochSecond(ZoneOffset.UTC)
              : Math.floorDiv(millis + zone.getOffset(millis), 1000);
    }
    return second * MICROS + Times.nanos(time) / 1000;
  }

  /** The nanoseconds that {@link #micros} leaves over. */
  static int rest(@Nullable Date time) {
    return time == null ? 0 : Times.nanos(time) % 1000;
  }

  static boolean before(long micros, int rest, long otherMicros, int otherRest) {
    return micros < otherMicros || (micros == otherMicros && rest < otherRest);
  }

  @Nullable Date time(long micros, int rest) {
    if (micros == NO_START || micros == NO_END) {
      return null;
    }
    if (Math.abs(micros) == INFINITY) {
      return Times.of(micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN);
    }
    long second = Math.floorDiv(micros, MICROS);
    int nanos = (int) Math.floorMod(micros, MICROS) * 1000 + rest;
    return zoned
        ? Times.of(second * 1000, nanos)
        : Times.of(LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC));
  }
}
