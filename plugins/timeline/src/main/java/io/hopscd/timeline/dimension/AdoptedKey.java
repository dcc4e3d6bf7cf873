package io.hopscd.timeline.dimension;

import io.hopscd.timeline.value.Times;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an adopted table knew of a key. */
final class AdoptedKey {
  static final AdoptedKey NONE = new AdoptedKey(List.of(), null, false);

  private final List<@Nullable Object[]> seeds;
  private final @Nullable Date horizon;
  private final boolean alive;

  private AdoptedKey(List<@Nullable Object[]> seeds, @Nullable Date horizon, boolean alive) {
    this.seeds = seeds;
    this.horizon = horizon;
    this.alive = alive;
  }

  /** The journal is in time order. {@code adoptedUpTo} is for a table without change times. */
  static AdoptedKey of(
      Entries entries, List<@Nullable Object[]> journal, @Nullable Date adoptedUpTo) {
    List<@Nullable Object[]> seeds = new ArrayList<>(0);
    Date horizon = null;
    for (@Nullable Object[] entry : journal) {
      EntryKind kind = entries.kind(entry);
      if (kind == EntryKind.RELOADED) {
        return NONE;
      }
      if (kind == EntryKind.ADOPTED || kind == EntryKind.ADOPTED_END) {
        seeds.add(entry);
      }
      horizon = kind.isAdopted() ? entries.time(entry) : horizon;
    }
    if (horizon == null || seeds.isEmpty()) {
      return NONE;
    }
    return new AdoptedKey(
        seeds,
        adoptedUpTo == null ? horizon : Times.later(horizon, adoptedUpTo),
        entries.kind(seeds.get(seeds.size() - 1)) == EntryKind.ADOPTED);
  }

  boolean isAdopted() {
    return horizon != null;
  }

  boolean covers(Date time) {
    return horizon != null && !Times.before(horizon, time);
  }

  /** What a source's snapshots are taken to have said before the first of them. */
  EntryKind initialPresence() {
    return alive ? EntryKind.UNCHANGED : EntryKind.DELETE;
  }

  /** The starts and ends of its versions, in time order. */
  List<@Nullable Object[]> seeds() {
    return seeds;
  }

  /** The time up to which the table had seen every change. */
  @Nullable Date horizon() {
    return horizon;
  }
}
