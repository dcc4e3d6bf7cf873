package io.hopscd.core.fold;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Dates what full extracts said. The journal has it at the time of each extract, so that their
 * order decides; the history has a row at its own time, wherever that does not undo this order.
 */
final class ExtractTimes {
  private static final Duration LEAST_STEP = Duration.ofNanos(1000);

  private final Entries entries;
  private final Definition definition;
  private final List<NavigableSet<Time>> times;
  private final int[] ranks;

  /** {@code times} has those of each source's snapshots. */
  ExtractTimes(Dimension dimension, List<NavigableSet<Time>> times) {
    this.times = times;
    entries = dimension.entries();
    definition = dimension.definition();
    ranks =
        IntStream.range(0, times.size())
            .filter(
                rank -> definition.sources().get(rank).fullExtracts() && !times.get(rank).isEmpty())
            .toArray();
  }

  /**
   * Takes the effective entries of a sorted journal, and returns them in the order of the history.
   */
  List<@Nullable Object[]> place(
      List<@Nullable Object[]> effective, List<@Nullable Object[]> journal) {
    if (ranks.length == 0) {
      return effective;
    }
    List<@Nullable Object[]> placed = new ArrayList<>(effective);
    placed.removeIf(entries::isOfExtract);
    for (int rank : ranks) {
      List<@Nullable Object[]> said = new ArrayList<>(effective);
      said.removeIf(entry -> entries.rank(entry) != rank && entries.rank(entry) >= 0);
      addFirstAbsence(said, journal, rank);
      placeOneSource(said, placed);
    }
    placed.sort(entries::compareIdentity);
    return placed;
  }

  /**
   * A key that is known only from earlier changes has no entry for the first extract that lacks it.
   */
  private void addFirstAbsence(
      List<@Nullable Object[]> said, List<@Nullable Object[]> journal, int rank) {
    @Nullable Object[] change =
        said.stream()
            .filter(entries::precedesExtracts)
            .reduce((earlier, later) -> later)
            .orElse(null);
    Time first = change == null ? null : times.get(rank).ceiling(entries.time(change));
    if (change == null || first == null || entries.kind(change) == EntryKind.DELETE) {
      return;
    }
    NavigableMap<Time, EntryKind> kinds = new TreeMap<>(Times::compare);
    journal.stream()
        .filter(entry -> entries.rank(entry) == rank && entries.isOfExtract(entry))
        .forEach(entry -> kinds.put(entries.time(entry), entries.kind(entry)));
    kinds.put(
        first,
        Optional.ofNullable(kinds.floorEntry(first))
            .map(Map.Entry::getValue)
            .orElse(EntryKind.DELETE));
    kinds.tailMap(first).entrySet().stream()
        .filter(each -> each.getValue() != EntryKind.UNCHANGED)
        .findFirst()
        .filter(each -> each.getValue() == EntryKind.DELETE)
        .map(
            each ->
                entries.create(
                    change, definition.sources().get(rank).name(), each.getKey(), EntryKind.DELETE))
        .filter(
            absence ->
                said.stream().noneMatch(entry -> entries.compareIdentity(entry, absence) == 0))
        .ifPresent(said::add);
    said.sort(entries::compareIdentity);
  }

  /**
   * {@code said} has one source's entries, and those of an adoption, which no row reaches behind.
   */
  private void placeOneSource(List<@Nullable Object[]> said, List<@Nullable Object[]> placed) {
    Time latest = null;
    @Nullable Object[] before = null;
    for (@Nullable Object[] entry : said) {
      Time time = entries.time(entry);
      if (entries.isOfExtract(entry)) {
        Time own = entries.ownTime(entry);
        if (latest == null || Times.before(latest, own)) {
          time = own;
        } else if (before != null
            && entries.kind(before) == entries.kind(entry)
            && entries.firstDifference(before, entry) < 0) {
          // Only its time differs, and not by being later.
          continue;
        } else {
          // A row that was dated after its extract can be ahead of this one too.
          time = Times.later(time, Times.plus(latest, LEAST_STEP));
        }
        placed.add(entries.at(entry, time));
      }
      latest = latest == null ? time : Times.later(latest, time);
      before = entries.rank(entry) < 0 ? before : entry;
    }
  }
}
