package io.hopscd.core.delivery;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.journal.AdoptedKey;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.journal.Horizon;
import io.hopscd.core.journal.Ledger;
import io.hopscd.core.value.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** A journal as it would be, had only the loads and changes that count ever arrived. */
public final class JournalView {
  private final Definition definition;
  private final Entries entries;
  private final Ledger ledger;
  private final List<RecordedSnapshots> snapshots = new ArrayList<>();

  /** Those whose entries cannot be taken as they are stored. */
  private final List<RecordedSnapshots> translated;

  public JournalView(Dimension dimension, Ledger ledger) {
    this.ledger = ledger;
    definition = dimension.definition();
    entries = dimension.entries();
    for (Source source : definition.sources()) {
      snapshots.add(
          new RecordedSnapshots(
              entries,
              snapshots.size(),
              ledger,
              ledger.snapshots().stream()
                  .filter(each -> each.source().equalsIgnoreCase(source.name()))
                  .toList()));
    }
    translated = snapshots.stream().filter(each -> !each.allCount()).toList();
  }

  /** The times of the snapshots that count, by the rank of their source. */
  public List<NavigableSet<Time>> snapshotTimes() {
    return snapshots.stream().map(RecordedSnapshots::times).toList();
  }

  /** Tells a load which snapshots are stored. */
  public void inform(Delivery delivery, @Nullable Horizon horizon) {
    for (RecordedSnapshots each : snapshots) {
      if (horizon != null) {
        delivery.snapshots(each.rank()).setHorizon(horizon.time());
      }
      each.times().forEach(delivery.snapshots(each.rank())::addStored);
      each.reverted().forEach(delivery.snapshots(each.rank())::addReverted);
    }
  }

  /** A new list of a key's entries that count. It may sort the journal. */
  public List<@Nullable Object[]> of(List<@Nullable Object[]> journal) {
    if (ledger.countsAllLoads() && translated.isEmpty() && !hasWithdrawal(journal)) {
      return new ArrayList<>(journal);
    }
    journal.sort(entries::compareRevisions);
    List<@Nullable Object[]> view = new ArrayList<>(journal.size());
    for (@Nullable Object[] entry : journal) {
      if (!ledger.counts(entries.load(entry)) || isTranslated(entry)) {
        continue;
      }
      if (entries.kind(entry) != EntryKind.WITHDRAWN) {
        view.add(entry);
        continue;
      }
      while (!view.isEmpty() && entries.compareIdentity(view.get(view.size() - 1), entry) == 0) {
        view.remove(view.size() - 1);
      }
    }
    if (!translated.isEmpty() && !journal.isEmpty()) {
      AdoptedKey adoption = AdoptedKey.of(entries, view, null);
      List<@Nullable Object[]> known =
          journal.stream().filter(entry -> ledger.knows(entries.load(entry))).toList();
      translated.forEach(each -> each.decode(series(each, known, journal.get(0), adoption), view));
    }
    return view;
  }

  private boolean hasWithdrawal(List<@Nullable Object[]> journal) {
    for (@Nullable Object[] entry : journal) {
      if (entries.kind(entry) == EntryKind.WITHDRAWN) {
        return true;
      }
    }
    return false;
  }

  private boolean isTranslated(@Nullable Object[] entry) {
    return entries.isOfSnapshot(entry) && !snapshots.get(entries.rank(entry)).allCount();
  }

  private SnapshotSeries series(
      RecordedSnapshots source,
      List<@Nullable Object[]> sorted,
      @Nullable Object[] keyed,
      AdoptedKey adoption) {
    return new SnapshotSeries(
        entries,
        source.rank(),
        sorted,
        entries.create(
            keyed,
            definition.sources().get(source.rank()).name(),
            entries.time(keyed),
            adoption.wasDeliveredBy(definition, source.rank())
                ? EntryKind.UNCHANGED
                : EntryKind.DELETE));
  }

  /**
   * What the journal must get, so that the view gets some entries.
   *
   * @param view with the {@code added} entries
   * @param journal as {@link #of} has sorted it
   */
  public List<@Nullable Object[]> toStore(
      Delivery delivery,
      List<@Nullable Object[]> added,
      List<@Nullable Object[]> view,
      List<@Nullable Object[]> journal) {
    if (translated.isEmpty() || (view.isEmpty() && journal.isEmpty())) {
      return added;
    }
    List<@Nullable Object[]> stored = new ArrayList<>(added);
    stored.removeIf(this::isTranslated);
    view.sort(entries::compareRevisions);
    AdoptedKey adoption = AdoptedKey.of(entries, view, null);
    @Nullable Object[] keyed = (view.isEmpty() ? journal : view).get(0);
    for (RecordedSnapshots each : translated) {
      each.encode(
          delivery.snapshots(each.rank()).loadedSinceHorizon(),
          series(each, view, keyed, adoption),
          series(each, journal, keyed, adoption),
          stored);
    }
    return stored;
  }
}
