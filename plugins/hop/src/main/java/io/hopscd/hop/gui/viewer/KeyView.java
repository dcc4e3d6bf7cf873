package io.hopscd.hop.gui.viewer;

import io.hopscd.core.audit.Finding;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.JournalView;
import io.hopscd.core.journal.EffectiveEntries;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.journal.SnapshotRecord;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.dimension.KeyRecords;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hop.core.Const;
import org.jspecify.annotations.Nullable;

/** One key's rows and changes in time order, each with its meaning. */
public final class KeyView {
  /** Tables that others filled use these years as no start and no end, whatever we are told. */
  private static final int LOW_YEAR = Const.MIN_YEAR;

  private static final int HIGH_YEAR = Const.MAX_YEAR;

  private final KeyRecords stored;
  private final Dimension dimension;
  private final Layout layout;
  private final List<Version> versions;
  private final List<Change> changes;
  private final List<Time> instants;

  public KeyView(KeyRecords stored) {
    this.stored = stored;
    dimension = stored.dimension();
    layout = dimension.layout();
    versions = placeVersions();
    changes = markChanges();
    Set<Time> times = new TreeSet<>(Times::compare);
    changes.forEach(change -> times.add(change.time()));
    live().stream()
        .flatMap(version -> Stream.of(version.start(), version.end()))
        .filter(Objects::nonNull)
        .forEach(times::add);
    instants = List.copyOf(times);
  }

  private List<Version> placeVersions() {
    List<@Nullable Object[]> rows = new ArrayList<>(stored.versions());
    rows.sort(
        Comparator.<@Nullable Object[], @Nullable Time>comparing(
                row -> layout.time(row, Role.START), Comparator.nullsFirst(Times::compare))
            .thenComparing(
                row -> layout.time(row, Role.END), Comparator.nullsLast(Times::compare)));
    List<Version> placed = new ArrayList<>();
    Version furthest = null;
    for (@Nullable Object[] row : rows) {
      Time start = start(row);
      Time end = end(row);
      if (dimension.isPlaceholder(row)) {
        placed.add(new Version(row, start, end, Version.State.PLACEHOLDER));
        continue;
      }
      if (dimension.ends().isEmpty(layout, row)) {
        placed.add(new Version(row, start, end, Version.State.RETIRED));
        continue;
      }
      Version.State state = end == null ? Version.State.CURRENT : Version.State.PAST;
      if (furthest != null && endsAfter(furthest, start)) {
        state = Version.State.OVERLAPPING;
      } else if (dimension.flags().isSet(row, Role.DELETED)) {
        state = Version.State.DELETED;
      }
      Version version = new Version(row, start, end, state);
      placed.add(version);
      if (furthest == null || end == null || !endsAfter(furthest, end)) {
        furthest = version;
      }
    }
    return placed;
  }

  private static boolean endsAfter(Version version, @Nullable Time time) {
    return version.end() == null || time == null || Times.before(time, version.end());
  }

  private @Nullable Time start(@Nullable Object[] row) {
    Time start = layout.time(row, Role.START);
    Time low = dimension.lowDate();
    if (start == null || Times.isInfinite(start) || (low != null && Times.same(start, low))) {
      return null;
    }
    // A journal knows real changes of any year.
    return !stored.hasJournal() && Times.local(start).getYear() <= LOW_YEAR ? null : start;
  }

  private @Nullable Time end(@Nullable Object[] row) {
    Time end = layout.time(row, Role.END);
    if (end == null || dimension.isOpen(row) || Times.isInfinite(end)) {
      return null;
    }
    return !stored.hasJournal() && Times.local(end).getYear() >= HIGH_YEAR
        ? null
        : dimension.ends().startAfter(end);
  }

  private List<Change> markChanges() {
    Entries entries = dimension.entries();
    List<@Nullable Object[]> journal = new ArrayList<>(stored.entries());
    List<@Nullable Object[]> counted = new JournalView(dimension, stored.ledger()).of(journal);
    Set<@Nullable Object[]> effective =
        identities(EffectiveEntries.of(dimension.definition(), entries, counted));
    // What an undone snapshot said first, the next one says now, though it has no entry.
    Set<@Nullable Object[]> inJournal = identities(journal);
    counted.stream()
        .filter(entry -> effective.contains(entry) && !inJournal.contains(entry))
        .forEach(journal::add);
    journal.removeIf(entry -> entries.kind(entry) == EntryKind.WITHDRAWN);
    journal.sort(entries::compareRevisions);
    Set<@Nullable Object[]> counts = identities(counted);

    Deque<Change> marked = new ArrayDeque<>();
    long firstLoadOfLater = Long.MAX_VALUE;
    long firstLoadSoFar = Long.MAX_VALUE;
    for (int i = journal.size() - 1; i >= 0; i--) {
      @Nullable Object[] entry = journal.get(i);
      Time time = entries.time(entry);
      if (!marked.isEmpty() && Times.before(time, marked.getFirst().time())) {
        firstLoadOfLater = firstLoadSoFar;
      }
      long load = entries.load(entry);
      if (effective.contains(entry)
          && !(inJournal.contains(entry) && stored.ledger().counts(load))) {
        load = loadOfSnapshot(entry);
      }
      if (counts.contains(entry)) {
        firstLoadSoFar = Math.min(firstLoadSoFar, load);
      }
      Set<Mark> marks = EnumSet.noneOf(Mark.class);
      if (!effective.contains(entry)) {
        marks.add(Mark.VOID);
      } else if (entries.rank(entry) < 0) {
        marks.add(Mark.ADOPTED);
      } else {
        if (entries.revision(entry) > 0) {
          marks.add(Mark.CORRECTION);
        } else if (load > firstLoadOfLater) {
          marks.add(Mark.LATE);
        }
        if (entries.kind(entry) == EntryKind.DELETE) {
          marks.add(Mark.DELETE);
        } else if (marks.isEmpty()) {
          marks.add(Mark.CHANGE);
        }
      }
      int rank = entries.rank(entry);
      String source = rank < 0 ? null : dimension.definition().sources().get(rank).name();
      marked.addFirst(new Change(entry, time, source, load, marks));
    }
    return List.copyOf(marked);
  }

  private static Set<@Nullable Object[]> identities(List<@Nullable Object[]> entries) {
    Set<@Nullable Object[]> set = Collections.newSetFromMap(new IdentityHashMap<>());
    set.addAll(entries);
    return set;
  }

  /** The last load that counts and delivered the snapshot at an entry's time. */
  private long loadOfSnapshot(@Nullable Object[] entry) {
    Entries entries = dimension.entries();
    return stored.ledger().snapshots().stream()
        .filter(
            each ->
                each.source().equalsIgnoreCase(entries.source(entry))
                    && Times.same(each.time(), entries.time(entry))
                    && stored.ledger().counts(each.load()))
        .mapToLong(SnapshotRecord::load)
        .max()
        .orElse(entries.load(entry));
  }

  public KeyRecords stored() {
    return stored;
  }

  public Layout layout() {
    return layout;
  }

  /** Every row, retired ones too. */
  public List<Version> versions() {
    return versions;
  }

  List<Version> live() {
    return versions.stream().filter(Version::isLive).toList();
  }

  /** What a row is, and of a placeholder how long it has waited. */
  String describe(Version version) {
    Time since =
        version.state() == Version.State.PLACEHOLDER
            ? layout.time(version.row(), Role.INFERRED_AT)
            : null;
    return since == null
        ? Captions.MESSAGES.of(version.state())
        : Captions.MESSAGES.get("State.Waited", Finding.waited(layout, since));
  }

  public List<Change> changes() {
    return changes;
  }

  /** Each time at which a version starts or ends, or a change was made. */
  public List<Time> instants() {
    return instants;
  }

  public boolean isEmpty() {
    return versions.isEmpty() && changes.isEmpty();
  }
}
