package io.hopscd.timeline.value;

import java.time.LocalDateTime;
import java.util.Date;

/** The smallest step that a time can take: a day, or a second or a decimal fraction of one. */
public record Grain(long nanos) {
  public static final Grain NANOSECOND = new Grain(1);
  public static final Grain MICROSECOND = new Grain(1_000);
  public static final Grain MILLISECOND = new Grain(1_000_000);
  public static final Grain SECOND = new Grain(1_000_000_000);
  public static final Grain DAY = new Grain(86_400_000_000_000L);

  public static Grain ofFractionDigits(int digits) {
    return new Grain((long) Math.pow(10, 9 - Math.max(0, Math.min(9, digits))));
  }

  public int fractionDigits() {
    return Math.max(0, 9 - (int) Math.round(Math.log10((double) nanos)));
  }

  public Grain orCoarser(Grain other) {
    return other.nanos > nanos ? other : this;
  }

  public Date truncate(Date time) {
    if (Times.isInfinite(time)) {
      return time;
    }
    if (nanos <= SECOND.nanos && !(time instanceof SkippedTime)) {
      int fraction = Times.nanos(time);
      int excess = fraction % (int) nanos;
      return excess == 0 ? time : Times.of(time.getTime(), fraction - excess);
    }
    LocalDateTime local = Times.local(time);
    long excess = local.toLocalTime().toNanoOfDay() % nanos;
    return excess == 0 ? time : Times.of(local.minusNanos(excess));
  }

  /** Moves by whole steps: on the wall clock, or in elapsed time where times are instants. */
  public Date step(Date time, int steps, boolean zoned) {
    if (Times.isInfinite(time)) {
      return time;
    }
    return zoned && nanos <= SECOND.nanos
        ? Times.of(Times.utc(time).plusNanos(nanos * steps))
        : Times.of(Times.local(time).plusNanos(nanos * steps));
  }
}
