package io.hopscd.timeline.dimension;

import io.hopscd.timeline.definition.Attribute;
import io.hopscd.timeline.definition.ScdType;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.Values;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an adopted table knew of a key. It had forgotten the changes that changed nothing, so a
 * change up to the adoption time cannot be placed: it is a repeat, or an error.
 */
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

  /** Takes out the changes that the adoption covers. They are in order of identity. */
  void removeCovered(List<@Nullable Object[]> changes, Delivery delivery) {
    Dimension dimension = delivery.dimension();
    Entries entries = dimension.entries();
    int covered = 0;
    while (covered < changes.size() && covers(entries.time(changes.get(covered)))) {
      covered++;
    }
    int seed = seeds.size() - 1;
    Map<Integer, Date> settledUnits = new HashMap<>();
    for (int i = changes.size() - 1; i >= 0 && covered > 0; i--) {
      @Nullable Object[] change = changes.get(i);
      Date unit = dimension.unitOf(entries.time(change));
      boolean overtaken = Values.same(settledUnits.put(entries.rank(change), unit), unit);
      while (seed >= 0 && Times.before(entries.time(change), entries.time(seeds.get(seed)))) {
        seed--;
      }
      if (i >= covered || entries.kind(change) == EntryKind.UNCHANGED) {
        continue;
      }
      if (overtaken || agrees(change, seed, dimension)) {
        delivery.count(change, Tally.Count.REPEATS);
      } else {
        delivery.reject(
            change,
            "the change differs from the adopted history, which runs to %s and has no record of the"
                    .formatted(Values.show(horizon))
                + " changes behind it. Load this key's full history, with that option set.");
      }
    }
    changes.subList(0, covered).clear();
  }

  private boolean agrees(@Nullable Object[] change, int seed, Dimension dimension) {
    Entries entries = dimension.entries();
    boolean deletes = entries.kind(change) == EntryKind.DELETE;
    boolean endsKey = dimension.definition().sources().get(entries.rank(change)).endsKey();
    if (seed < 0 || entries.kind(seeds.get(seed)) == EntryKind.ADOPTED_END) {
      return deletes;
    }
    List<Attribute> attributes = dimension.definition().attributes();
    for (int i = 0; i < attributes.size(); i++) {
      Attribute attribute = attributes.get(i);
      // Older versions no longer show what an overwritten attribute was at their time.
      boolean known =
          attribute.type().isVersioned()
              || (seed == seeds.size() - 1 && attribute.type() != ScdType.TYPE_0);
      if (known
          && entries.isSent(change, i)
          && entries.isSent(seeds.get(seed), i)
          && !attribute
              .comparison()
              .same(entries.value(change, i), entries.value(seeds.get(seed), i))) {
        return false;
      }
    }
    return !(deletes && endsKey);
  }
}
