package io.hopscd.core.delivery;

import io.hopscd.core.definition.Source;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The times of one source's snapshots: those stored, and those in this load. */
public final class Snapshots {
  private static final int FEW_KEYS = 100;

  private final Source source;
  private final NavigableSet<Time> stored = new TreeSet<>(Times::compare);
  private final NavigableMap<Time, Drop> loaded = new TreeMap<>(Times::compare);
  private @Nullable String marks;

  /** Of the keys that were there before a snapshot, how many it newly lacks. */
  public static final class Drop {
    private long before;
    private long dropped;

    public void add(long keysBefore, long keysDropped) {
      before += keysBefore;
      dropped += keysDropped;
    }

    public long before() {
      return before;
    }

    public long dropped() {
      return dropped;
    }
  }

  Snapshots(Source source) {
    this.source = source;
  }

  public void addStored(Time time) {
    stored.add(time);
  }

  /** {@code deliveredMarks} says which attributes the snapshot has. */
  public void addLoaded(Time time, @Nullable String deliveredMarks) {
    loaded.computeIfAbsent(time, any -> new Drop());
    marks = deliveredMarks;
  }

  NavigableSet<Time> stored() {
    return stored;
  }

  public NavigableMap<Time, Drop> loaded() {
    return loaded;
  }

  @Nullable String marks() {
    return marks;
  }

  public List<Time> added() {
    return loaded.keySet().stream().filter(time -> !stored.contains(time)).toList();
  }

  /** An extract that broke off looks just like a mass delete. Call after the last key. */
  public void requirePlausible() {
    loaded.forEach(
        (time, drop) -> {
          if (!source.allowsLargeDrop()
              && drop.dropped > FEW_KEYS
              && drop.dropped * 2 > drop.before) {
            throw new HistoryException(
                "The snapshot of source '%s' at %s lacks %d of the %d keys before it. If the extract"
                        .formatted(source.name(), Values.show(time), drop.dropped, drop.before)
                    + " is whole, allow large drops for this source.");
          }
        });
  }
}
