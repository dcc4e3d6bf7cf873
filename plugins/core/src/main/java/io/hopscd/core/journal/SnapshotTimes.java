package io.hopscd.core.journal;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The times of the snapshots and truncates that count. */
public record SnapshotTimes(Map<Series, NavigableSet<Time>> bySeries) {
  private static final NavigableSet<Time> NONE =
      Collections.unmodifiableNavigableSet(new TreeSet<>(Times::compare));

  public static <T> SnapshotTimes of(Map<Series, T> all, Function<T, NavigableSet<Time>> times) {
    Map<Series, NavigableSet<Time>> bySeries = new HashMap<>();
    all.forEach((series, each) -> bySeries.put(series, times.apply(each)));
    return new SnapshotTimes(bySeries);
  }

  public NavigableSet<Time> of(Series series) {
    return bySeries.getOrDefault(series, NONE);
  }

  public Stream<Time> all() {
    return bySeries.values().stream().flatMap(Set::stream);
  }
}
