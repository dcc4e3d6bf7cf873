package io.hopscd.timeline.dimension;

import io.hopscd.timeline.value.Times;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** What a load did with one source's rows. */
public final class Tally {
  /** The things that are counted. */
  public enum Count {
    READ,
    /** Stored already, or delivered twice. */
    REPEATS,
    /** Earlier than a change that was stored for the key. */
    LATE,
    CORRECTIONS,
    REJECTED
  }

  private final long[] counts = new long[Count.values().length];
  private @Nullable Date latest;

  void add(Count count) {
    counts[count.ordinal()]++;
  }

  void saw(Date time) {
    latest = latest == null ? time : Times.later(latest, time);
  }

  public long get(Count count) {
    return counts[count.ordinal()];
  }

  /** The source's latest change time in this load. */
  public @Nullable Date latest() {
    return latest;
  }
}
