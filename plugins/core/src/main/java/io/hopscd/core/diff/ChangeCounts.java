package io.hopscd.core.diff;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

/** How many changes of each kind went by. */
public final class ChangeCounts {
  private final long[] counts = new long[Change.values().length];

  void add(Change change) {
    counts[change.ordinal()]++;
  }

  @Override
  public String toString() {
    return Arrays.stream(Change.values())
        .map(change -> counts[change.ordinal()] + " " + change.word())
        .collect(joining(", "));
  }
}
