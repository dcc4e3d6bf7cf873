package io.hopscd.core.delivery;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.Ledger;
import io.hopscd.core.journal.SnapshotRecord;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One series of snapshots, where some of their deliveries no longer count. The journal holds each
 * snapshot as its difference from the one before, counted or not, so this translates both ways.
 */
final class RecordedSnapshots {
  private static final long LATEST = Long.MAX_VALUE;

  private final Entries entries;

  /** Every time that was ever delivered. */
  private final NavigableSet<Time> recorded = new TreeSet<>(Times::compare);

  /** For each snapshot that counts, the last load before each counted delivery was replaced. */
  private final NavigableMap<Time, List<Long>> counted = new TreeMap<>(Times::compare);

  /** The snapshots for which an earlier delivery than the last one counts. */
  private final NavigableSet<Time> reverted = new TreeSet<>(Times::compare);

  private final boolean allCount;

  RecordedSnapshots(Entries entries, Ledger ledger, List<SnapshotRecord> records) {
    this.entries = entries;
    for (SnapshotRecord each : records) {
      if (!each.withdrawn()) {
        recorded.add(each.time());
        counted
            .getOrDefault(each.time(), new ArrayList<>())
            .replaceAll(last -> Math.min(last, each.load() - 1));
      }
      if (ledger.counts(each.load()) && each.withdrawn()) {
        counted.remove(each.time());
      } else if (ledger.counts(each.load())) {
        counted.computeIfAbsent(each.time(), time -> new ArrayList<>(1)).add(LATEST);
      }
    }
    counted.forEach(
        (time, lastLoads) -> {
          if (!lastLoads.contains(LATEST)) {
            reverted.add(time);
          }
        });
    allCount = records.stream().allMatch(each -> ledger.counts(each.load()) != each.withdrawn());
  }

  boolean allCount() {
    return allCount;
  }

  NavigableSet<Time> times() {
    return counted.navigableKeySet();
  }

  NavigableSet<Time> reverted() {
    return reverted;
  }

  /**
   * Adds the entries that a journal of only the counted deliveries would have, and some repeats.
   */
  void decode(SnapshotSeries stored, List<@Nullable Object[]> view) {
    NavigableSet<Time> turns = new TreeSet<>(Times::compare);
    stored
        .times()
        .forEach(time -> Optional.ofNullable(counted.ceilingKey(time)).ifPresent(turns::add));
    for (Time time : reverted) {
      turns.add(time);
      Optional.ofNullable(counted.higherKey(time)).ifPresent(turns::add);
    }
    for (Time time : turns) {
      @Nullable Object[] before = null;
      for (long lastLoad : requireNonNull(counted.get(time))) {
        @Nullable Object[] said = stored.at(time, lastLoad);
        if (before == null || !entries.saySame(before, said)) {
          view.add(Times.same(entries.time(said), time) ? said : entries.at(said, time));
        }
        before = said;
      }
    }
  }

  /**
   * Adds the entries with which the journal says what the view does at the loaded times, and still
   * says the same at all others.
   */
  void encode(
      NavigableSet<Time> loaded,
      SnapshotSeries view,
      SnapshotSeries stored,
      List<@Nullable Object[]> added) {
    Map<Time, @Nullable Object[]> wanted = new TreeMap<>(Times::compare);
    for (Time time : loaded) {
      Optional.ofNullable(recorded.higher(time))
          .ifPresent(next -> wanted.put(next, stored.at(next)));
      wanted.put(time, view.at(time));
    }
    wanted.forEach(
        (time, said) -> {
          if (!entries.saySame(said, stored.at(time))) {
            @Nullable Object[] entry = entries.at(said, time);
            stored.add(entry);
            added.add(entry);
          }
        });
  }
}
