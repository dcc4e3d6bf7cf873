package io.hopscd.core.delivery;

import io.hopscd.core.journal.AdoptedKey;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fits one source's snapshots into a key's journal. The journal has an entry only where a snapshot
 * differs from the one before it, so an unchanged row costs nothing. A snapshot that arrives
 * between two others must therefore write down what the next one said.
 */
public final class SnapshotMerge {
  private final Delivery delivery;
  private final Entries entries;
  private final Revisions revisions;
  private final int rank;
  private final String source;
  private final Snapshots snapshots;

  public SnapshotMerge(Delivery delivery, int rank) {
    this.delivery = delivery;
    this.rank = rank;
    entries = delivery.dimension().entries();
    revisions = new Revisions(delivery);
    source = delivery.dimension().definition().sources().get(rank).name();
    snapshots = delivery.snapshots(rank);
  }

  /** One key's journal of this source. */
  private final class Series {
    private final NavigableMap<Time, List<@Nullable Object[]>> byTime =
        new TreeMap<>(Times::compare);
    private final @Nullable Object[] initial;

    private Series(List<@Nullable Object[]> journal, @Nullable Object[] initial) {
      this.initial = initial;
      journal.stream().filter(entry -> entries.rank(entry) == rank).forEach(this::add);
    }

    private void add(@Nullable Object[] entry) {
      List<@Nullable Object[]> known =
          byTime.computeIfAbsent(entries.time(entry), time -> new ArrayList<>());
      entries.setRevision(entry, known.size());
      known.add(entry);
    }

    private @Nullable Object[] latest(Map.@Nullable Entry<Time, List<@Nullable Object[]>> found) {
      return found == null ? initial : found.getValue().get(found.getValue().size() - 1);
    }

    private @Nullable Object[] at(Time time) {
      return latest(byTime.floorEntry(time));
    }
  }

  /**
   * Adds the entries that the load's snapshots call for.
   *
   * @param rows the key's rows in this load, in order of identity
   * @param adoption what is known of the key from before the journal
   */
  public void merge(
      @Nullable Object[] key,
      List<@Nullable Object[]> rows,
      List<@Nullable Object[]> journal,
      AdoptedKey adoption,
      List<@Nullable Object[]> added) {
    if (snapshots.loaded().isEmpty()) {
      return;
    }
    Time first = snapshots.loaded().firstKey();
    @Nullable Object[] initial = entries.create(key, source, first, adoption.initialPresence());
    Series before = new Series(journal, initial);
    Series after = new Series(journal, initial);
    Consumer<@Nullable Object[]> write =
        entry -> {
          after.add(entry);
          added.add(entry);
        };
    NavigableMap<Time, List<@Nullable Object[]>> rowsByTime = new TreeMap<>(Times::compare);
    rows.stream()
        .filter(row -> entries.rank(row) == rank)
        .forEach(
            row ->
                rowsByTime.computeIfAbsent(entries.time(row), time -> new ArrayList<>()).add(row));
    for (Map.Entry<Time, Snapshots.Drop> snapshot : snapshots.loaded().entrySet()) {
      Time time = snapshot.getKey();
      if (adoption.covers(time)) {
        continue;
      }
      @Nullable Object[] seen =
          observe(key, time, rowsByTime.getOrDefault(time, List.of()), adoption);
      boolean wasPresent =
          entries.kind(after.latest(after.byTime.lowerEntry(time))) != EntryKind.DELETE;
      boolean isNews = isNews(seen, before, write);
      @Nullable Object[] said = isNews ? seen : entries.at(before.at(time), time);
      if (!entries.saySame(said, after.at(time))) {
        write.accept(said);
      }
      boolean dropped = wasPresent && isNews && entries.kind(seen) == EntryKind.DELETE;
      snapshot.getValue().add(wasPresent ? 1 : 0, dropped ? 1 : 0);
      Time next = snapshots.stored().higher(time);
      Time nextLoaded = snapshots.loaded().higherKey(time);
      if (next != null
          && (nextLoaded == null || Times.before(next, nextLoaded))
          && !entries.saySame(before.at(next), after.at(next))) {
        write.accept(entries.at(before.at(next), next));
      }
    }
  }

  /** What a snapshot says of the key. Of several rows, the last in sequence counts. */
  private @Nullable Object[] observe(
      @Nullable Object[] key, Time time, List<@Nullable Object[]> rows, AdoptedKey adoption) {
    if (rows.isEmpty()) {
      return absence(key, time, adoption);
    }
    List<@Nullable Object[]> readable =
        rows.stream().filter(row -> entries.kind(row) != EntryKind.UNCHANGED).toList();
    @Nullable Object[] winner = null;
    if (!readable.isEmpty()) {
      @Nullable Object[] last = readable.get(readable.size() - 1);
      winner =
          revisions.settle(
              readable.stream().filter(row -> entries.compareIdentity(row, last) == 0).toList());
    }
    if (winner == null) {
      return entries.create(key, source, time, EntryKind.UNCHANGED);
    }
    return entries.kind(winner) == EntryKind.DELETE
        ? absence(key, time, adoption)
        : entries.at(winner, time);
  }

  /** A row that is flagged as deleted is one too: the journal keeps only the first of a run. */
  private @Nullable Object[] absence(@Nullable Object[] key, Time time, AdoptedKey adoption) {
    @Nullable Object[] absence = entries.create(key, source, time, EntryKind.DELETE);
    // Nothing else can tell which attributes of an adopted key came from this source.
    entries.setMarks(absence, adoption.isAdopted() ? snapshots.marks() : null);
    return absence;
  }

  /** Whether the observation takes the place of what the journal had for its time. */
  private boolean isNews(
      @Nullable Object[] seen, Series before, Consumer<@Nullable Object[]> write) {
    Time time = entries.time(seen);
    @Nullable Object[] known = before.at(time);
    boolean isRow = entries.kind(seen) == EntryKind.VALUES;
    if (!snapshots.stored().contains(time)) {
      if (isRow && snapshots.stored().higher(time) != null) {
        delivery.count(seen, Tally.Count.LATE);
      }
      return true;
    }
    if (entries.saySame(seen, known)) {
      if (isRow) {
        delivery.count(seen, Tally.Count.REPEATS);
      }
      return false;
    }
    if (entries.kind(seen) == EntryKind.UNCHANGED) {
      return entries.kind(known) == EntryKind.DELETE;
    }
    List<@Nullable Object[]> earlier = before.byTime.getOrDefault(time, List.of());
    boolean corrects = revisions.corrects(seen, earlier);
    if (corrects && earlier.isEmpty()) {
      // What is replaced must be on record, to be recognised if it comes back.
      write.accept(entries.at(known, time));
    }
    return corrects;
  }
}
