package io.hopscd.core.load;

import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.ChangeMerge;
import io.hopscd.core.delivery.CoveredChanges;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SnapshotMerge;
import io.hopscd.core.fold.Fold;
import io.hopscd.core.journal.AdoptedKey;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a load does with one key: it adds what is new to the journal, and makes the history from
 * the whole journal. Every engine runs this. One instance serves key after key, on one thread.
 */
public final class KeyHistory {
  private final Entries entries;
  private final List<Source> sources;
  private final ChangeMerge changeMerge;
  private final CoveredChanges coveredChanges;
  private final List<SnapshotMerge> snapshotMerges = new ArrayList<>();
  private final Comparator<@Nullable Object[]> identityOrder;
  private final Comparator<@Nullable Object[]> journalOrder;
  private final Fold fold;
  private final @Nullable Time adoptedUpTo;
  private final boolean fullHistory;

  /**
   * Binds to a load.
   *
   * @param adoptedUpTo the adoption time, if the table was adopted with one
   * @param fullHistory whether a key's changes are all that it ever had, and replace what was
   *     adopted
   */
  public KeyHistory(Delivery delivery, @Nullable Time adoptedUpTo, boolean fullHistory) {
    this.adoptedUpTo = adoptedUpTo;
    this.fullHistory = fullHistory;
    entries = delivery.dimension().entries();
    sources = delivery.dimension().definition().sources();
    changeMerge = new ChangeMerge(delivery);
    coveredChanges = new CoveredChanges(delivery);
    for (int rank = 0; rank < sources.size(); rank++) {
      if (sources.get(rank).snapshots()) {
        snapshotMerges.add(new SnapshotMerge(delivery, rank));
      }
    }
    identityOrder = entries::compareIdentity;
    journalOrder = identityOrder.thenComparingLong(entries::revision);
    fold = new Fold(delivery.dimension());
  }

  /**
   * Returns the entries that the journal lacks. It reorders both lists.
   *
   * @param key a row that starts with the key
   * @param delivered the key's entries in this load, as they arrived
   */
  public List<@Nullable Object[]> merge(
      @Nullable Object[] key,
      List<@Nullable Object[]> delivered,
      List<@Nullable Object[]> journal) {
    delivered.sort(identityOrder);
    journal.sort(journalOrder);
    List<@Nullable Object[]> added = new ArrayList<>(delivered.size());
    AdoptedKey adoption = AdoptedKey.of(entries, journal, adoptedUpTo);
    if (adoption.isAdopted() && fullHistory && !delivered.isEmpty()) {
      added.add(entries.create(key, null, entries.time(delivered.get(0)), EntryKind.RELOADED));
      adoption = AdoptedKey.NONE;
    } else if (adoption.isAdopted()) {
      coveredChanges.reduce(delivered, adoption);
    }
    List<@Nullable Object[]> changes = delivered;
    if (!snapshotMerges.isEmpty()) {
      changes = delivered.stream().filter(entry -> !isSnapshot(entry)).toList();
      for (SnapshotMerge snapshots : snapshotMerges) {
        snapshots.merge(key, delivered, journal, adoption, added);
      }
    }
    changeMerge.merge(changes, journal, added);
    return added;
  }

  private boolean isSnapshot(@Nullable Object[] entry) {
    int rank = entries.rank(entry);
    return rank >= 0 && sources.get(rank).snapshots();
  }

  /** The key's versions, without surrogate keys, from its whole journal. It reorders the list. */
  public List<@Nullable Object[]> versions(List<@Nullable Object[]> journal) {
    List<@Nullable Object[]> versions = fold.apply(effective(journal));
    return versions.isEmpty() ? fold.takenBack(journal) : versions;
  }

  /**
   * The entries that count, in order: none that was corrected, and none that repeats a snapshot.
   */
  public List<@Nullable Object[]> effective(List<@Nullable Object[]> journal) {
    journal.sort(journalOrder);
    boolean adopted = AdoptedKey.of(entries, journal, null).isAdopted();
    List<@Nullable Object[]> effective = new ArrayList<>(journal.size());
    @Nullable Object[] @Nullable [] lastSeen =
        new Object[snapshotMerges.isEmpty() ? 0 : sources.size()][];
    for (int i = 0; i < journal.size(); i++) {
      @Nullable Object[] entry = journal.get(i);
      EntryKind kind = entries.kind(entry);
      boolean corrected =
          i + 1 < journal.size() && entries.compareIdentity(entry, journal.get(i + 1)) == 0;
      if (corrected || kind == EntryKind.UNCHANGED || (kind.isAdopted() && !adopted)) {
        continue;
      }
      if (lastSeen.length > 0 && isSnapshot(entry)) {
        @Nullable Object[] before = lastSeen[entries.rank(entry)];
        if (before == null
            ? kind == EntryKind.DELETE && !adopted
            : entries.saySame(before, entry)) {
          continue;
        }
        lastSeen[entries.rank(entry)] = entry;
      }
      effective.add(entry);
    }
    return effective;
  }
}
