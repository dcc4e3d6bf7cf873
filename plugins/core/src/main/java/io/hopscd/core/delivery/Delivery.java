package io.hopscd.core.delivery;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Source;
import io.hopscd.core.value.Time;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One load, as far as the handling of a single key needs to know it. */
public final class Delivery {
  private final Dimension dimension;
  private final List<Tally> tallies;
  private final List<Snapshots> snapshots;
  private final @Nullable BiConsumer<@Nullable Object[], HistoryException> errorHop;

  /**
   * {@code errorHop} takes the entries that prove bad beside others; without it they fail the load.
   */
  public Delivery(
      Dimension dimension, @Nullable BiConsumer<@Nullable Object[], HistoryException> errorHop) {
    this.dimension = dimension;
    this.errorHop = errorHop;
    tallies = dimension.definition().sources().stream().map(source -> new Tally()).toList();
    snapshots = dimension.definition().sources().stream().map(Snapshots::new).toList();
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

  void count(@Nullable Object[] entry, Tally.Count count) {
    tally(dimension.entries().rank(entry)).add(count);
  }

  void reject(@Nullable Object[] entry, String problem) {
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
      entry = reader.read(row);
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
      tally.saw(time);
      if (isSnapshot) {
        snapshots(rank).addLoaded(time, reader.allMarks());
      }
    }
    return entry;
  }

  /** Call at the end for each source that has an input of its own: it may be an empty snapshot. */
  public void inputEnded(SourceReader reader, int rank) {
    Source source = reader.source();
    if (!source.snapshots() || !snapshots(rank).loaded().isEmpty()) {
      return;
    }
    Time time = reader.fixedTime();
    if (!source.allowsLargeDrop() || time == null) {
      throw new HistoryException(
          "The snapshot of source '%s' is empty, which would delete every key. If that is meant,"
                  .formatted(source.name())
              + " allow large drops for this source and date it by the load time.");
    }
    tally(rank).saw(time);
    snapshots(rank).addLoaded(time, reader.allMarks());
  }

  /** Call after the last key. */
  public void finish() {
    snapshots.forEach(Snapshots::requirePlausible);
  }
}
