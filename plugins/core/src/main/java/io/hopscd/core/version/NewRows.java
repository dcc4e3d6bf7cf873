package io.hopscd.core.version;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives inserted rows their surrogate and durable keys. */
public final class NewRows {
  private NewRows() {}

  /**
   * Numbers the inserts, whose keys' rows are adjacent and in time order.
   *
   * @param byTime whether to number by start across all keys, as separate loads would have
   */
  public static void number(Layout layout, List<Edit> edits, SurrogateKeys keys, boolean byTime) {
    if (!layout.has(Role.SURROGATE_KEY)) {
      return;
    }
    List<@Nullable Object[]> rows = of(edits);
    List<@Nullable Object[]> ordered = byTime ? new ArrayList<>(rows) : rows;
    if (byTime) {
      int[] start = layout.all(Role.START);
      ordered.sort((left, right) -> Values.compare(left, right, start, TextOrder.CODE_POINT));
    }
    List<?> values = rows.isEmpty() ? List.of() : keys.next(rows.size());
    Field column = layout.field(Role.SURROGATE_KEY);
    for (int i = 0; i < values.size(); i++) {
      layout.set(ordered.get(i), Role.SURROGATE_KEY, column.conform(values.get(i)));
    }
    giveDurableKeys(layout, rows);
  }

  public static List<@Nullable Object[]> of(List<Edit> edits) {
    List<@Nullable Object[]> rows = new ArrayList<>(edits.size());
    for (Edit edit : edits) {
      if (edit.before() == null) {
        rows.add(edit.after());
      }
    }
    return rows;
  }

  /** Returns the rows that had none. */
  public static List<@Nullable Object[]> giveDurableKeys(
      Layout layout, List<@Nullable Object[]> rows) {
    List<@Nullable Object[]> given = new ArrayList<>();
    @Nullable Object[] first = null;
    for (int i = 0; i < rows.size() && layout.has(Role.DURABLE_KEY); i++) {
      @Nullable Object[] row = rows.get(i);
      if (layout.get(row, Role.DURABLE_KEY) == null) {
        first = first != null && Values.same(first, row, layout.keys()) ? first : row;
        layout.set(row, Role.DURABLE_KEY, layout.get(first, Role.SURROGATE_KEY));
        given.add(row);
      }
    }
    return given;
  }
}
