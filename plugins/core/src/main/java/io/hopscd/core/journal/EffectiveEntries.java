package io.hopscd.core.journal;

import io.hopscd.core.definition.Definition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the entries of a key's journal that count. */
public final class EffectiveEntries {
  private EffectiveEntries() {}

  /**
   * In order, without those that were corrected or that repeat a snapshot. It sorts the journal.
   */
  public static List<@Nullable Object[]> of(
      Definition definition, Entries entries, List<@Nullable Object[]> journal) {
    journal.sort(entries::compareRevisions);
    AdoptedKey adoption = AdoptedKey.of(entries, journal, null);
    List<@Nullable Object[]> effective = new ArrayList<>(journal.size());
    @Nullable Object[] @Nullable [] lastSeen = new Object[definition.sources().size()][];
    for (int i = 0; i < journal.size(); i++) {
      @Nullable Object[] entry = journal.get(i);
      EntryKind kind = entries.kind(entry);
      boolean corrected =
          i + 1 < journal.size() && entries.compareIdentity(entry, journal.get(i + 1)) == 0;
      if (corrected || kind == EntryKind.UNCHANGED || (kind.isAdopted() && !adoption.isAdopted())) {
        continue;
      }
      if (entries.isOfSnapshot(entry)) {
        int rank = entries.rank(entry);
        @Nullable Object[] before = lastSeen[rank];
        if (before == null
            ? kind == EntryKind.DELETE && !adoption.wasDeliveredBy(definition, rank)
            : entries.saySame(before, entry)) {
          continue;
        }
        lastSeen[rank] = entry;
      }
      effective.add(entry);
    }
    return effective;
  }
}
