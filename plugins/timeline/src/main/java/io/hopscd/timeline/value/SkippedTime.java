package io.hopscd.timeline.value;

import java.sql.Timestamp;
import java.time.LocalDateTime;

/**
 * A wall-clock time that the JVM's zone skips, such as 02:30 on the night that the clocks go
 * forward. To code that does not know this class it is the instant that Hop would make of it.
 */
public final class SkippedTime extends Timestamp {
  private static final long serialVersionUID = 1;

  private final LocalDateTime local;

  SkippedTime(Timestamp nearest, LocalDateTime local) {
    super(nearest.getTime());
    setNanos(local.getNano());
    this.local = local;
  }

  LocalDateTime local() {
    return local;
  }
}
