package io.hopscd.core.value;

import io.hopscd.timeline.HistoryException;
import java.time.Duration;

/** Refuses change times that lie ahead of the clock. One mistyped year would outrank all others. */
public final class FutureLimit {
  /** Room for a clock that is wrong, and for clock times of another zone. */
  private static final Duration MARGIN = Duration.ofDays(2);

  private final Time latest;

  /** For times of this type, which knows its zone. */
  public FutureLimit(ValueType type, Time now) {
    latest = type.conformTime(Times.plus(now, MARGIN));
  }

  public void check(Time time) {
    if (time.seconds() > latest.seconds()) {
      throw new HistoryException(
          "the time is more than two days in the future. Correct it. If that is meant, allow changes dated in the future.");
    }
  }
}
