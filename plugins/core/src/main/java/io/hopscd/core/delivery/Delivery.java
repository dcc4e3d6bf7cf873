package io.hopscd.core.delivery;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Source;
import io.hopscd.core.journal.SnapshotRecord;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.timeline.HistoryException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One load, as far as the handling of a single key needs to know it. */
public final class Delivery {
  private final Dimension dimension;
  private final List<Tally> tallies;
  private final List<Snapshots> snapshots;
  private final DeliveredColumns columns;
  private final Time now;

  private final List<BitSet> lacking = new ArrayList<>();
  private final @Nullable BiConsumer<@Nullable Object[], HistoryException> errorHop;

  /**
   * {@code errorHop} takes the entries that prove bad beside others; without it they fail the load.
   */
  public Delivery(
      Dimension dimension,
      List<Input> inputs,
      @Nullable BiConsumer<@Nullable Object[], HistoryException> errorHop) {
    this.dimension = dimension;
    this.errorHop = errorHop;
    tallies = dimension.definition().sources().stream().map(source -> new Tally()).toList();
    snapshots = dimension.definition().sources().stream().map(Snapshots::new).toList();
    columns = new DeliveredColumns(dimension);
    now = dimension.changeTime().conformTime(Times.now());
    List<Attribute> attributes = dimension.definition().attributes();
    tallies.forEach(any -> lacking.add(new BitSet()));
    for (Input input : inputs) {
      IntStream.range(0, attributes.size())
          .filter(i -> input.find(attributes.get(i)) < 0)
          .forEach(lacking.get(dimension.definition().rank(input.source().name()))::set);
    }
  }

  /** For work on what is stored alone. */
  public static Delivery none(Dimension dimension) {
    return new Delivery(dimension, List.of(), null);
  }

  DeliveredColumns columns() {
    return columns;
  }

  /** A field that the input lacks corrects nothing: there, the stored change stands. */
  @Nullable Object[] completed(@Nullable Object[] change, @Nullable Object[] stored) {
    BitSet fields = lacking.get(dimension.entries().rank(change));
    return fields.isEmpty() ? change : dimension.entries().completed(change, stored, fields::get);
  }

  /** The times of each source's snapshots, by its rank. */
  public List<NavigableSet<Time>> snapshotTimes() {
    return snapshots.stream().map(Snapshots::all).toList();
  }

  public Dimension dimension() {
    return dimension;
  }

  /** By the source's place in the definition. */
  public Tally tally(int rank) {
    return tallies.get(rank);
  }

  public Snapshots snapshots(int rank) {
    return snapshots.get(rank);
  }

  public boolean hasSnapshots() {
    return snapshots.stream().anyMatch(times -> !times.loaded().isEmpty());
  }

  public long total(Tally.Count count) {
    return tallies.stream().mapToLong(tally -> tally.get(count)).sum();
  }

  public void count(@Nullable Object[] entry, Tally.Count count) {
    tally(dimension.entries().rank(entry)).add(count);
  }

  public void reject(@Nullable Object[] entry, String problem) {
    HistoryException fault = dimension.entries().fault(entry, problem);
    if (errorHop == null) {
      throw fault;
    }
    count(entry, Tally.Count.REJECTED);
    errorHop.accept(entry, fault);
  }

  /**
   * Reads and counts a row. For a bad one it tells {@code badRow}, or throws if that is null, and
   * returns what the row still says, if anything.
   */
  public @Nullable Object @Nullable [] receive(
      SourceReader reader,
      int rank,
      @Nullable Object[] row,
      @Nullable Consumer<HistoryException> badRow) {
    Tally tally = tally(rank);
    tally.add(Tally.Count.READ);
    boolean isSnapshot = reader.source().snapshots();
    @Nullable Object[] entry;
    try {
      entry = reader.read(row, tally);
    } catch (HistoryException e) {
      if (badRow == null) {
        throw e;
      }
      entry = isSnapshot ? reader.presence(row) : null;
      tally.add(Tally.Count.REJECTED);
      badRow.accept(e);
    }
    if (entry != null) {
      Time time = dimension.entries().time(entry);
      saw(rank, time);
      if (isSnapshot) {
        snapshots(rank).addLoaded(time);
      }
    }
    return entry;
  }

  /** An announced change says nothing of how far its source has come. */
  private void saw(int rank, Time time) {
    if (time.seconds() <= now.seconds()
        || !dimension.definition().sources().get(rank).announcesChanges()) {
      tally(rank).saw(time);
    }
  }

  /** Call at the end for each source that has an input of its own: it may be an empty snapshot. */
  public void inputEnded(SourceReader reader, int rank) {
    Source source = reader.source();
    if (!source.snapshots() || !snapshots(rank).loaded().isEmpty()) {
      return;
    }
    Time time = reader.fixedTime();
    if (!source.dropLimits().lifted() || time == null) {
      throw new HistoryException(
          "The snapshot of source '%s' is empty, which would delete every key. If that is meant,"
                  .formatted(source.name())
              + " allow large drops for this source and date it by the load time.");
    }
    saw(rank, time);
    snapshots(rank).addLoaded(time);
  }

  /** Refuses what only the whole load shows, and brings the stored facts up to date. */
  public void finish(Map<String, String> facts) {
    snapshots.stream()
        .filter(times -> !times.loaded().isEmpty())
        .forEach(times -> times.guard().requirePlausible());
    columns.requireNoneLost(facts);
  }

  /** The snapshots that this load delivered anew, or corrected. Call after the last key. */
  public List<SnapshotRecord> snapshotRecords(long load) {
    List<SnapshotRecord> records = new ArrayList<>();
    for (int rank = 0; rank < snapshots.size(); rank++) {
      String source = dimension.definition().sources().get(rank).name();
      snapshots(rank)
          .news()
          .forEach(time -> records.add(new SnapshotRecord(source, time, load, false)));
    }
    return records;
  }

  /** Call when changes were withdrawn. They may have been the only ones with some column. */
  public static void forgetColumns(Map<String, String> facts) {
    facts.keySet().removeIf(fact -> fact.startsWith(DeliveredColumns.FACT));
  }

  public List<NavigableSet<Time>> storedSnapshotTimes() {
    return snapshots.stream().map(Snapshots::stored).toList();
  }

  /** For a closing summary. */
  @Override
  public String toString() {
    long rounded = total(Tally.Count.ROUNDED);
    long erased = total(Tally.Count.ERASED);
    return "%d changes read: %d repeats, %d late changes, %d corrections, %d rejected%s."
        .formatted(
            total(Tally.Count.READ),
            total(Tally.Count.REPEATS),
            total(Tally.Count.LATE),
            total(Tally.Count.CORRECTIONS),
            total(Tally.Count.REJECTED),
            (rounded == 0 ? "" : ", " + rounded + " values rounded")
                + (erased == 0 ? "" : ", " + erased + " of erased keys"));
  }

  /** What one of several workers has seen of a load. */
  public record Part(long[][] tallies, long[][] snapshots, long[] columns)
      implements Serializable {}

  public Part part() {
    return new Part(
        tallies.stream().map(Tally::counts).toArray(long[][]::new),
        snapshots.stream().map(times -> times.guard().counts()).toArray(long[][]::new),
        columns.bounds());
  }

  public void add(Part part) {
    for (int rank = 0; rank < tallies.size(); rank++) {
      tally(rank).add(part.tallies()[rank]);
      snapshots(rank).guard().add(part.snapshots()[rank]);
    }
    columns.add(part.columns());
  }
}
