package io.hopscd.core.recipe;

import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Flags;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.VersionDiff;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the versions that a pipeline made for a key to the end of that key's stored history. */
public final class Continuation {
  private final Layout layout;
  private final Ends ends;
  private final Flags flags;
  private final VersionDiff diff;
  private final Time now;
  private final int[] attributes;
  private final int[] foreign;

  public Continuation(Layout layout, Ends ends, Flags flags, VersionDiff diff, Time now) {
    this.layout = layout;
    this.ends = ends;
    this.flags = flags;
    this.diff = diff;
    this.now = now;
    attributes = layout.all(Role.ATTRIBUTE);
    foreign = layout.all(Role.FOREIGN);
  }

  /**
   * Adds the edits for one key.
   *
   * @param tail the stored rows from the one before the first version on, in time order
   * @param latestRead the latest stored change that the pipeline read, if it read any
   */
  public void add(
      List<@Nullable Object[]> tail,
      List<@Nullable Object[]> versions,
      @Nullable Time latestRead,
      List<Edit> edits) {
    Time start = start(versions.get(0));
    @Nullable Object[] previous = null;
    List<@Nullable Object[]> touched = new ArrayList<>();
    List<@Nullable Object[]> live = new ArrayList<>();
    for (@Nullable Object[] row : tail) {
      if (ends.isEmpty(layout, row)) {
        touched.add(row);
      } else if (ends.reaches(layout.time(row, Role.END), start)) {
        touched.add(row);
        live.add(row);
      } else {
        previous = row;
      }
    }
    if (!live.isEmpty() && !wasRead(live, start, latestRead)) {
      requireRepeats(live, versions, latestRead != null);
      return;
    }
    for (int i = 1; i < live.size(); i++) {
      keepApart(live.get(i - 1), live.get(i), versions);
    }
    number(versions, live.isEmpty() ? numberOf(previous) + 1 : numberOf(live.get(0)));
    inherit(versions, live, previous);
    diff.diff(touched, versions, edits);
  }

  /**
   * A pipeline merges stored versions that are equal in its fields. This splits them again where
   * they differ in a column that it lacks, such as that of a source which it leaves out.
   */
  private void keepApart(
      @Nullable Object[] earlier, @Nullable Object[] later, List<@Nullable Object[]> versions) {
    if (Values.same(earlier, later, foreign) && !Values.same(earlier, later, attributes)) {
      return;
    }
    for (int i = 0;
        i < versions.size() && Times.before(start(versions.get(i)), start(later));
        i++) {
      @Nullable Object[] merged = versions.get(i);
      if (ends.reaches(layout.time(merged, Role.END), start(later))) {
        @Nullable Object[] head = merged.clone();
        copy(earlier, head, Role.END, Role.LAST_CHANGE, Role.SOURCE, Role.ATTRIBUTE);
        versions.add(i, head);
        copy(later, merged, Role.START, Role.FIRST_CHANGE);
        if (compare(merged, later, Role.LAST_CHANGE) == 0) {
          copy(later, merged, Role.SOURCE, Role.ATTRIBUTE);
        } else if (Times.before(
            Compression.onRangeScale(ends, layout.requireTime(merged, Role.LAST_CHANGE)),
            start(later))) {
          layout.set(merged, Role.LAST_CHANGE, layout.get(later, Role.FIRST_CHANGE));
        }
        return;
      }
    }
  }

  private void copy(@Nullable Object[] from, @Nullable Object[] to, Role... roles) {
    for (int place : layout.all(roles)) {
      to[place] = from[place];
    }
  }

  private boolean wasRead(List<@Nullable Object[]> live, Time start, @Nullable Time latestRead) {
    return latestRead != null
        && Times.same(start(live.get(0)), start)
        && Values.same(layout.get(live.get(live.size() - 1), Role.LAST_CHANGE), latestRead);
  }

  /** A pipeline that did not read the stored versions may only repeat them. */
  private void requireRepeats(
      List<@Nullable Object[]> live, List<@Nullable Object[]> versions, boolean readSome) {
    for (int i = 0; i < versions.size(); i++) {
      if (i == live.size() || !repeats(versions.get(i), live.get(i))) {
        throw layout.fault(
            versions.get(i),
            "the version from %s would overlap stored versions that this pipeline did not read."
                    .formatted(Values.show(start(versions.get(i))))
                + (readSome
                    ? " Check that the ends and the time unit are those of the table, and that the stored dimension is read from this table."
                    : " Add an SCD sorted input that reads the stored dimension, as the incremental recipe does."));
      }
    }
  }

  private boolean repeats(@Nullable Object[] version, @Nullable Object[] stored) {
    Time last = layout.time(version, Role.LAST_CHANGE);
    Time end = layout.time(version, Role.END);
    return Times.same(start(version), start(stored))
        && Values.same(version, stored, attributes)
        && compare(stored, version, Role.FIRST_CHANGE) <= 0
        && (compare(version, stored, Role.END) == 0 || (last != null && ends.reaches(end, now)))
        && compare(version, stored, Role.LAST_CHANGE) <= 0;
  }

  private int compare(@Nullable Object[] left, @Nullable Object[] right, Role role) {
    return Values.compare(layout.get(left, role), layout.get(right, role), TextOrder.CODE_POINT);
  }

  private long numberOf(@Nullable Object @Nullable [] row) {
    return row != null && layout.get(row, Role.VERSION) instanceof Number number
        ? number.longValue()
        : 0;
  }

  private void number(List<@Nullable Object[]> versions, long first) {
    for (int i = 0; i < versions.size(); i++) {
      @Nullable Object[] version = versions.get(i);
      layout.set(version, Role.VERSION, first + i);
      boolean open = i == versions.size() - 1 && ends.reaches(layout.time(version, Role.END), now);
      flags.set(version, Role.CURRENT, open);
    }
  }

  /** Columns that the pipeline does not deliver keep their values in new versions. */
  private void inherit(
      List<@Nullable Object[]> versions,
      List<@Nullable Object[]> live,
      @Nullable Object @Nullable [] previous) {
    @Nullable Object[] latest = live.isEmpty() ? previous : live.get(live.size() - 1);
    if (latest != null) {
      for (int place : foreign) {
        versions.forEach(version -> version[place] = latest[place]);
      }
    }
  }

  private Time start(@Nullable Object[] row) {
    return layout.requireTime(row, Role.START);
  }
}
