package io.hopscd.core.value;

import java.time.Duration;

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

  /** An instant's days are those of UTC. */
  public Time truncate(Time time) {
    if (Times.isInfinite(time)) {
      return time;
    }
    long seconds = nanos > SECOND.nanos ? Math.floorMod(time.seconds(), nanos / SECOND.nanos) : 0;
    int fraction = (int) (time.nanos() % nanos);
    return seconds == 0 && fraction == 0
        ? time
        : Times.of(time.seconds() - seconds, time.nanos() - fraction, time.isInstant());
  }

  public Time step(Time time, int steps) {
    return Times.plus(time, Duration.ofNanos(nanos * steps));
  }
}
