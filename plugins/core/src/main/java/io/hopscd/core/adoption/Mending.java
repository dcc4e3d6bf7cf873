package io.hopscd.core.adoption;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hopscd.core.audit.HistoryAudit;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.timeline.HistoryException;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sets right the bookkeeping that other loaders get wrong. It trusts the starts and the values, and
 * derives the rest. A gap stays, since it may be a delete.
 */
public final class Mending {
  private final Dimension dimension;
  private final Layout layout;
  private final Ends ends;
  private final Time lowDate;

  public Mending(Dimension dimension) {
    this.dimension = dimension;
    layout = dimension.layout();
    ends = dimension.ends();
    if (!layout.has(Role.SURROGATE_KEY) || !layout.has(Role.START)) {
      throw new HistoryException(
          "Only a table with a surrogate key and validity columns can be mended. Switch mending off.");
    }
    lowDate =
        requireNonNullElse(
            dimension.lowDate(),
            dimension.bound(Times.local(Times.parse(TableConventions.LOW_DATE))));
  }

  /** Changes the rows of one key in place, and returns what it changed. */
  public List<Edit> apply(List<@Nullable Object[]> rows) {
    IdentityHashMap<@Nullable Object[], @Nullable Object[]> before = new IdentityHashMap<>();
    rows.forEach(row -> before.put(row, row.clone()));
    fillStarts(rows);
    if (rows.stream().allMatch(row -> layout.get(row, Role.START) != null)) {
      rows.sort(
          by(Role.START).thenComparing(by(Role.VERSION)).thenComparing(by(Role.SURROGATE_KEY)));
      fitEnds(rows.stream().filter(row -> !isRetired(row)).toList());
      numberAndFlag(rows);
    }
    int[] all = IntStream.range(0, layout.size()).toArray();
    return rows.stream()
        .filter(row -> !Values.same(requireNonNull(before.get(row)), row, all))
        .map(row -> new Edit(Edit.Action.CHANGED, before.get(row), row))
        .toList();
  }

  private Comparator<@Nullable Object[]> by(Role role) {
    return HistoryAudit.by(layout, role);
  }

  /** Of a later version without a start, only the time of its insert is known. */
  private void fillStarts(List<@Nullable Object[]> rows) {
    rows.sort(by(Role.VERSION).thenComparing(by(Role.START)));
    for (int i = 0; i < rows.size(); i++) {
      @Nullable Object[] row = rows.get(i);
      Time start = i == 0 ? lowDate : layout.time(row, Role.INSERTED_AT);
      if (start != null && layout.get(row, Role.START) == null) {
        layout.set(row, Role.START, ends.unitOf(start));
      }
    }
  }

  private boolean isRetired(@Nullable Object[] row) {
    return Values.same(
        layout.get(row, Role.END), ends.endBefore(layout.requireTime(row, Role.START)));
  }

  private void fitEnds(List<@Nullable Object[]> rows) {
    for (int i = 0; i < rows.size(); i++) {
      @Nullable Object[] row = rows.get(i);
      Time end = layout.time(row, Role.END);
      boolean unknown = end == null || ends.isEmpty(layout, row);
      Time next = i + 1 < rows.size() ? layout.time(rows.get(i + 1), Role.START) : null;
      if (next != null && (unknown || ends.reaches(end, next))) {
        layout.set(row, Role.END, ends.endBefore(next));
      } else if (unknown) {
        layout.set(row, Role.END, dimension.highDate());
      }
    }
  }

  private void numberAndFlag(List<@Nullable Object[]> rows) {
    long version = 0;
    for (@Nullable Object[] row : rows) {
      boolean live = !ends.isEmpty(layout, row);
      version += live ? 1 : 0;
      layout.set(row, Role.VERSION, live ? version : 0L);
      dimension.flags().set(row, Role.CURRENT, live && dimension.isOpen(row));
    }
  }
}
