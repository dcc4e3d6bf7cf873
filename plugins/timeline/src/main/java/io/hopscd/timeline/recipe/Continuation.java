package io.hopscd.timeline.recipe;

import io.hopscd.timeline.value.TextOrder;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Edit;
import io.hopscd.timeline.version.Ends;
import io.hopscd.timeline.version.Flags;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.timeline.version.VersionDiff;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the versions that a pipeline made for a key to the end of that key's stored history. */
public final class Continuation {
  private final Layout layout;
  private final Ends ends;
  private final Flags flags;
  private final VersionDiff diff;
  private final Date now;
  private final int[] attributes;
  private final int[] foreign;

  public Continuation(Layout layout, Ends ends, Flags flags, VersionDiff diff, Date now) {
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
      @Nullable Date latestRead,
      List<Edit> edits) {
    Date start = start(versions.get(0));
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
      requireRepeats(live, versions);
      return;
    }
    number(versions, live.isEmpty() ? numberOf(previous) + 1 : numberOf(live.get(0)));
    inherit(versions, live, previous);
    diff.diff(touched, versions, edits);
  }

  private boolean wasRead(List<@Nullable Object[]> live, Date start, @Nullable Date latestRead) {
    return latestRead != null
        && Times.same(start(live.get(0)), start)
        && Values.same(layout.get(live.get(live.size() - 1), Role.LAST_CHANGE), latestRead);
  }

  /** Without the stored history a pipeline can only say again what the table already says. */
  private void requireRepeats(List<@Nullable Object[]> live, List<@Nullable Object[]> versions) {
    for (int i = 0; i < versions.size(); i++) {
      if (i == live.size() || !repeats(versions.get(i), live.get(i))) {
        throw layout.fault(
            versions.get(i),
            "the version from %s would overlap stored versions that this pipeline did not read."
                    .formatted(Values.show(start(versions.get(i))))
                + " Add an SCD sorted input that reads the stored dimension, as the incremental"
                + " recipe does.");
      }
    }
  }

  private boolean repeats(@Nullable Object[] version, @Nullable Object[] stored) {
    Date last = layout.time(version, Role.LAST_CHANGE);
    Date end = layout.time(version, Role.END);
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

  private Date start(@Nullable Object[] row) {
    return layout.requireTime(row, Role.START);
  }
}
