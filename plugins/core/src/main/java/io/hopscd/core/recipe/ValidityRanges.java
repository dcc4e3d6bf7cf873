package io.hopscd.core.recipe;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SourceList;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a key's changes into rows with ranges: one row for each unit of time that has a change. */
public final class ValidityRanges implements KeyOperator {
  private final Layout layout;
  private final Ties ties;
  private final Ends ends;
  private final boolean firstStartIsNull;
  private final SourceList sources = new SourceList();

  public ValidityRanges(Layout layout, Ties ties, Ends ends, boolean firstStartIsNull) {
    this.layout = layout;
    this.ties = ties;
    this.ends = ends;
    this.firstStartIsNull = firstStartIsNull;
  }

  @Override
  public List<@Nullable Object[]> apply(List<@Nullable Object[]> rows) {
    List<@Nullable Object[]> ranges = new ArrayList<>(rows.size());
    Time unit = null;
    Time latestStored = null;
    boolean changed = false;
    for (int from = 0, to; from < rows.size(); from = to) {
      @Nullable Object[] row = rows.get(from);
      Time time = layout.requireTime(row, Role.LAST_CHANGE);
      if (layout.isStored(row)) {
        to = from + 1;
        if (changed) {
          throw unchecked(ranges.get(ranges.size() - 1));
        }
        if (!ends.isEmpty(layout, row)) {
          unit = addStored(row, ranges);
          latestStored = time;
        }
        continue;
      }
      if (latestStored != null && LateChanges.isLate(layout, row, latestStored)) {
        throw unchecked(row);
      }
      changed = true;
      to = ties.endOfInstant(rows, from);
      Time start = ends.unitOf(time);
      boolean sameUnit = unit != null && !Times.before(unit, start);
      if (!sameUnit) {
        unit = start;
        sources.clear();
      }
      @Nullable Object[] winner = settle(rows.subList(from, to));
      if (sameUnit) {
        replaceLast(winner, ranges);
      } else {
        addNew(winner, start, ranges);
      }
    }
    return ranges;
  }

  /** Returns the unit that the version began in, which a low date hides. */
  private Time addStored(@Nullable Object[] row, List<@Nullable Object[]> ranges) {
    layout.set(row, Role.STORED_CHANGE, layout.get(row, Role.LAST_CHANGE));
    sources.clear();
    sources.add(layout.get(row, Role.SOURCE));
    ranges.add(row);
    return Times.later(
        layout.requireTime(row, Role.START),
        ends.unitOf(layout.requireTime(row, Role.FIRST_CHANGE)));
  }

  /** The last change of the source listed first stands for the instant. */
  private @Nullable Object[] settle(List<@Nullable Object[]> instant) {
    List<List<@Nullable Object[]>> bySource = ties.bySource(instant);
    for (List<@Nullable Object[]> changes : bySource) {
      sources.add(layout.get(changes.get(0), Role.SOURCE));
    }
    @Nullable Object[] winner = bySource.get(0).get(bySource.get(0).size() - 1);
    if (layout.get(winner, Role.SOURCE) instanceof String) {
      layout.set(winner, Role.SOURCE, sources.whole());
    }
    layout.set(winner, Role.END, null);
    return winner;
  }

  private void addNew(@Nullable Object[] row, Time start, List<@Nullable Object[]> ranges) {
    layout.set(row, Role.START, ranges.isEmpty() && firstStartIsNull ? null : start);
    layout.set(row, Role.FIRST_CHANGE, layout.requireTime(row, Role.LAST_CHANGE));
    if (!ranges.isEmpty()) {
      @Nullable Object[] previous = ranges.get(ranges.size() - 1);
      if (ends.reaches(layout.time(previous, Role.END), start)) {
        giveWay(layout, ends, previous, row);
      }
    }
    ranges.add(row);
  }

  /**
   * Ends a version where the next one starts. If its latest change lies in that unit, the change
   * goes to the next version, and its first change is then the latest that is known of it.
   */
  static void giveWay(
      Layout layout, Ends ends, @Nullable Object[] version, @Nullable Object[] next) {
    Time start = layout.requireTime(next, Role.START);
    layout.set(version, Role.END, ends.endBefore(start));
    Time last = layout.time(version, Role.LAST_CHANGE);
    if (last != null && !Times.before(last, start)) {
      Role earliest =
          layout.get(version, Role.FIRST_CHANGE) == null ? Role.START : Role.FIRST_CHANGE;
      layout.set(next, Role.FIRST_CHANGE, last);
      layout.set(version, Role.LAST_CHANGE, layout.get(version, earliest));
    }
  }

  private void replaceLast(@Nullable Object[] row, List<@Nullable Object[]> ranges) {
    @Nullable Object[] overtaken = ranges.set(ranges.size() - 1, row);
    layout.set(row, Role.START, layout.get(overtaken, Role.START));
    layout.set(row, Role.FIRST_CHANGE, layout.get(overtaken, Role.FIRST_CHANGE));
    layout.set(row, Role.STORED_CHANGE, layout.get(overtaken, Role.STORED_CHANGE));
  }

  private HistoryException unchecked(@Nullable Object[] change) {
    return layout.fault(
        change,
        "the change is not after the key's stored history. Put SCD repeat fields before this"
            + " transform: it tells repeats from late changes.");
  }
}
