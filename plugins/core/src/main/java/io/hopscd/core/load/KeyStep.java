package io.hopscd.core.load;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.JournalMerge;
import io.hopscd.core.fold.Fold;
import io.hopscd.core.fold.Parent;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.value.Time;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.VersionDiff;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a load does with one key: it checks what is stored, adds what is new to the journal,
 * folds the whole journal into versions, and finds the edits that they call for. Every engine runs
 * this. One instance serves key after key, on one thread.
 */
public final class KeyStep {
  private final Dimension dimension;
  private final Entries entries;
  private final Mode mode;
  private final Long load;
  private final JournalMerge merge;
  private final Fold fold;
  private final JournalAgreement agreement;
  private final VersionDiff diff;
  private final LoadCounts counts = new LoadCounts();

  /** A snapshot that only repeats a row still sets what another source has changed. */
  private final boolean foldsUnchangedKeys;

  /** What is done with each key. */
  public enum Mode {
    /** Its changes are added to its history. */
    ADD,
    /** The same, and they replace what was adopted. */
    FULL_HISTORY,
    /** Its rows are made to match its journal. */
    REBUILD,
    /** It is folded again, because a parent has changed. */
    FOLLOW
  }

  /** Call once the times of all snapshots are known. {@code now} is for the rows' stamps. */
  public KeyStep(Delivery delivery, Mode mode, long load, Time now, @Nullable Time adoptedUpTo) {
    this(delivery, mode, load, now, adoptedUpTo, List.of());
  }

  KeyStep(
      Delivery delivery,
      Mode mode,
      long load,
      Time now,
      @Nullable Time adoptedUpTo,
      List<? extends Parent> parents) {
    this.mode = mode;
    this.load = load;
    dimension = delivery.dimension();
    entries = dimension.entries();
    merge = new JournalMerge(delivery, adoptedUpTo, mode == Mode.FULL_HISTORY);
    fold = new Fold(dimension, delivery.snapshotTimes(), parents);
    diff = dimension.diff(now);
    agreement = new JournalAgreement(delivery, diff, parents);
    foldsUnchangedKeys =
        mode == Mode.FOLLOW
            || (delivery.hasSnapshots() && dimension.definition().sources().size() > 1);
  }

  /** Null if the key stays as it is. New rows have no surrogate keys yet. */
  public @Nullable KeyOutcome apply(
      @Nullable Object[] key, List<@Nullable Object[]> delivered, StoredKey stored) {
    List<@Nullable Object[]> journal = stored.journal();
    List<@Nullable Object[]> added = List.of();
    if (mode != Mode.REBUILD) {
      agreement.requireKnownChanges(key, stored);
      added = merge.merge(key, delivered, journal);
      if (added.isEmpty() && !foldsUnchangedKeys) {
        return null;
      }
      for (@Nullable Object[] entry : added) {
        entries.setLoad(entry, load);
      }
      journal.addAll(added);
    }
    List<@Nullable Object[]> versions = fold.versions(journal);
    agreement.dropUnread(key, stored, versions);
    List<Edit> edits = new ArrayList<>(versions.size());
    diff.diff(stored.rows(), versions, edits);
    counts.add(dimension, stored.rows(), edits);
    return added.isEmpty() && edits.isEmpty() && mode != Mode.REBUILD
        ? null
        : new KeyOutcome(key, added, stored.rows(), edits, mode == Mode.REBUILD ? versions : null);
  }

  /** Refuses a key whose rows are not exactly what its journal makes. */
  void requireExact(@Nullable Object[] key, StoredKey stored, long journaledBy) {
    agreement.requireExact(key, stored, journaledBy);
  }

  public LoadCounts counts() {
    return counts;
  }
}
