package io.hopscd.core.fold;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SourceList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a key's versions from its changes. One instance serves key after key, on one thread. */
public final class Fold {
  private final Dimension dimension;
  private final Layout layout;
  private final Entries entries;
  private final TableConventions conventions;
  private final AttributeState state;
  private final int[] conformed;
  private final boolean namesSources;
  private final SourceList sources = new SourceList();
  private List<@Nullable Object[]> versions = List.of();

  /** The version that the next change may extend. */
  private @Nullable Object @Nullable [] open;

  /** An adopted version's first change may lie after its start, which can be a low date. */
  private boolean awaitsFirstChange;

  public Fold(Dimension dimension) {
    this.dimension = dimension;
    layout = dimension.layout();
    entries = dimension.entries();
    conventions = dimension.definition().conventions();
    state = new AttributeState(dimension);
    namesSources = layout.has(Role.SOURCE);
    conformed = layout.all(Role.FIRST_CHANGE, Role.LAST_CHANGE, Role.SOURCE);
  }

  /** Takes the changes that count, in order of identity. Returns rows without surrogate keys. */
  public List<@Nullable Object[]> apply(List<@Nullable Object[]> changes) {
    state.reset();
    versions = new ArrayList<>(changes.size());
    open = null;
    for (int from = 0, to; from < changes.size(); from = to) {
      Time unit = dimension.unitOf(entries.time(changes.get(from)));
      boolean adopted = false;
      to = from;
      do {
        int end = endOfInstant(changes, to);
        adopted |= applyInstant(changes, to, end);
        to = end;
      } while (to < changes.size()
          && !Times.before(unit, dimension.unitOf(entries.time(changes.get(to)))));
      state.settle();
      endUnit(changes, from, to, unit, adopted);
    }
    finish();
    return versions;
  }

  /**
   * What stays of a key that has no history. If it had one, which a correction took back, a table
   * with neither ranges nor a deleted flag cannot retire the row, so the row loses its values.
   */
  public List<@Nullable Object[]> takenBack(List<@Nullable Object[]> journal) {
    if (!layout.has(Role.START)
        && !layout.has(Role.DELETED)
        && journal.stream().anyMatch(entry -> entries.kind(entry) == EntryKind.VALUES)) {
      state.reset();
      start(journal.get(0), entries.time(journal.get(0)), false);
      finish();
    }
    return versions;
  }

  private int endOfInstant(List<@Nullable Object[]> changes, int from) {
    Time time = entries.time(changes.get(from));
    int end = from + 1;
    while (end < changes.size() && Times.same(time, entries.time(changes.get(end)))) {
      end++;
    }
    return end;
  }

  /**
   * Sources from the last to the first, each in sequence. Tells whether an adopted version starts.
   */
  private boolean applyInstant(List<@Nullable Object[]> changes, int from, int to) {
    boolean adopted = false;
    for (int end = to, start; end > from; end = start) {
      int rank = entries.rank(changes.get(end - 1));
      start = end - 1;
      while (start > from && entries.rank(changes.get(start - 1)) == rank) {
        start--;
      }
      for (int i = start; i < end; i++) {
        EntryKind kind = entries.kind(changes.get(i));
        adopted |= kind == EntryKind.ADOPTED;
        state.apply(changes.get(i), kind, rank);
      }
    }
    return adopted;
  }

  private void endUnit(
      List<@Nullable Object[]> changes, int from, int to, Time unit, boolean adopted) {
    @Nullable Object[] first = changes.get(from);
    if (!layout.has(Role.START)) {
      if (open == null && state.hasAppeared()) {
        start(first, unit, adopted);
      }
    } else if (state.isAlive()) {
      if (open == null || adopted || !state.continues(open)) {
        start(first, unit, adopted);
      }
    } else if (open != null) {
      end(changes, from, to, unit);
    }
    if (open != null) {
      state.extend(open);
      note(open, changes, from, to);
    }
  }

  private void start(@Nullable Object[] change, Time unit, boolean adopted) {
    closeLast(unit);
    @Nullable Object[] version = new Object[layout.size()];
    System.arraycopy(change, 0, version, 0, entries.keys().length);
    state.start(version);
    Time low = dimension.lowDate();
    layout.set(version, Role.START, versions.isEmpty() && low != null && !adopted ? low : unit);
    add(version, change, false);
    open = version;
    awaitsFirstChange = adopted;
  }

  private void end(List<@Nullable Object[]> changes, int from, int to, Time unit) {
    @Nullable Object[] marker = requireNonNull(open).clone();
    closeLast(unit);
    open = null;
    if (conventions.markerRows()) {
      layout.set(marker, Role.START, unit);
      add(marker, changes.get(from), true);
      note(marker, changes, from, to);
    }
  }

  private void add(@Nullable Object[] version, @Nullable Object[] firstChange, boolean deleted) {
    layout.set(version, Role.END, dimension.highDate());
    layout.set(version, Role.FIRST_CHANGE, entries.time(firstChange));
    layout.set(version, Role.VERSION, versions.size() + 1L);
    dimension.flags().set(version, Role.CURRENT, true);
    dimension.flags().set(version, Role.DELETED, deleted);
    sources.clear();
    versions.add(version);
  }

  private void closeLast(Time nextStart) {
    if (!versions.isEmpty() && (open != null || conventions.markerRows())) {
      @Nullable Object[] last = versions.get(versions.size() - 1);
      layout.set(last, Role.END, dimension.ends().endBefore(nextStart));
      dimension.flags().set(last, Role.CURRENT, false);
    }
  }

  /** Records on a version that these changes were folded into it. */
  private void note(
      @Nullable Object[] version, List<@Nullable Object[]> changes, int from, int to) {
    layout.set(version, Role.LAST_CHANGE, entries.time(changes.get(to - 1)));
    for (int i = from; i < to && (namesSources || awaitsFirstChange); i++) {
      sources.add(entries.source(changes.get(i)));
      if (awaitsFirstChange && entries.kind(changes.get(i)) == EntryKind.ADOPTED_CHANGE) {
        layout.set(version, Role.FIRST_CHANGE, entries.time(changes.get(i)));
        awaitsFirstChange = false;
      }
    }
    if (namesSources) {
      layout.set(version, Role.SOURCE, sources.choose(conventions.sourceChoice()));
    }
  }

  private void finish() {
    for (@Nullable Object[] version : versions) {
      state.overwrite(version);
      for (int place : conformed) {
        Field column = layout.fields().get(place);
        version[place] =
            version[place] instanceof Time time
                ? column.type().conformInOrder(time)
                : column.conform(version[place]);
      }
      if (!layout.has(Role.START)) {
        dimension.flags().set(version, Role.DELETED, !state.isAlive());
      }
    }
  }
}
