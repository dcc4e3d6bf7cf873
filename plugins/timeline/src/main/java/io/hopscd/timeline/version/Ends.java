package io.hopscd.timeline.version;

import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** How a range ends: just before the next start, or one unit before it. */
public record Ends(Grain grain, boolean inclusive, boolean zoned) {

  /** These ends as a column of the given type can hold them. */
  public Ends within(ValueType column) {
    return new Ends(grain.orCoarser(column.grain()), inclusive, column.zoned());
  }

  /** The end of a version that gives way at {@code nextStart}. */
  public Date endBefore(Date nextStart) {
    return inclusive ? grain.step(nextStart, -1, zoned) : nextStart;
  }

  /** The first time that a range with this end does not cover. */
  public Date startAfter(Date end) {
    return inclusive ? grain.step(grain.truncate(end), 1, zoned) : end;
  }

  /** Whether a range with this end, NULL when open, reaches as far as {@code time}. */
  public boolean reaches(@Nullable Date end, Date time) {
    return end == null
        || (inclusive ? !Times.before(end, grain.truncate(time)) : Times.before(time, end));
  }

  /** Whether no time lies between the two ranges. */
  public boolean touches(@Nullable Date end, @Nullable Date nextStart) {
    return end != null && nextStart != null && Times.same(startAfter(end), nextStart);
  }

  /** A retired row has an empty range. */
  public boolean isEmpty(Layout layout, @Nullable Object[] row) {
    Date start = layout.time(row, Role.START);
    return start != null && !reaches(layout.time(row, Role.END), start);
  }
}
