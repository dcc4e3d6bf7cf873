package io.hopscd.core.fold;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings back the rows that snapshots repeated. The journal leaves them out, but such a row sets
 * its values again where another source has changed them since.
 */
final class SnapshotRepeats {
  private final Entries entries;
  private final AttributeState state;
  private final List<NavigableSet<Time>> times;
  private final int[] ranks;

  /** For each source of snapshots, its latest row while it has the key. */
  private final @Nullable Object[] @Nullable [] rows;

  /** {@code times} has those of each source's snapshots. */
  SnapshotRepeats(Dimension dimension, AttributeState state, List<NavigableSet<Time>> times) {
    entries = dimension.entries();
    this.state = state;
    this.times = times;
    ranks =
        IntStream.range(0, times.size())
            .filter(
                rank ->
                    times.size() > 1
                        && !times.get(rank).isEmpty()
                        && !dimension.definition().sources().get(rank).fullExtracts())
            .toArray();
    rows = new Object[times.size()][];
  }

  void reset() {
    Arrays.fill(rows, null);
  }

  /** Adds the repeated rows to the entries of an instant, which stay in order. */
  void complete(List<@Nullable Object[]> instant, Time time) {
    for (int rank : ranks) {
      int place = 0;
      while (place < instant.size() && entries.rank(instant.get(place)) < rank) {
        place++;
      }
      @Nullable Object[] row = rows[rank];
      if (place < instant.size() && entries.rank(instant.get(place)) == rank) {
        rows[rank] =
            entries.kind(instant.get(place)) == EntryKind.VALUES ? instant.get(place) : null;
      } else if (row != null && times.get(rank).contains(time)) {
        instant.add(place, entries.repeated(row, time));
      }
    }
  }

  /** When a repeated row would next change a value, if nothing else did first. */
  @Nullable Time next(Time after) {
    Time next = null;
    for (int rank : ranks) {
      @Nullable Object[] row = rows[rank];
      if (row != null && state.isChangedBy(row)) {
        next = Times.earlier(next, times.get(rank).higher(after));
      }
    }
    return next;
  }
}
