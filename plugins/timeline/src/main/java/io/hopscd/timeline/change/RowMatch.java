package io.hopscd.timeline.change;

import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.definition.Comparison;
import io.hopscd.timeline.recipe.OrderCheck;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.timeline.value.TextOrder;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Layout;
import org.jspecify.annotations.Nullable;

/**
 * How rows of one layout are paired and compared.
 *
 * @param values the places of the fields that are compared
 * @param comparisons one for each of them
 */
public record RowMatch(Layout layout, TextOrder order, int[] values, Comparison[] comparisons) {

  /** Orders by key. The end of an input comes after every row. */
  int compare(@Nullable Object @Nullable [] left, @Nullable Object @Nullable [] right) {
    if (left == null || right == null) {
      return left == null ? 1 : -1;
    }
    return Values.compare(left, right, layout.keys(), order);
  }

  /** The place of the first compared field that differs, or -1. */
  int difference(@Nullable Object[] left, @Nullable Object[] right) {
    for (int i = 0; i < values.length; i++) {
      if (!comparisons[i].same(left[values[i]], right[values[i]])) {
        return values[i];
      }
    }
    return -1;
  }

  /** The rows, checked for their order and, if they must be {@code unique}, for repeated keys. */
  RowSource checked(RowSource rows, String input, boolean unique) {
    OrderCheck check = OrderCheck.ofKeys(layout, order);
    return () -> {
      @Nullable Object[] row = rows.next();
      try {
        if (row != null && !check.startsKey(row) && unique) {
          throw layout.fault(
              row, "the key comes twice. Remove the duplicate, or add a field to the key.");
        }
      } catch (HistoryException e) {
        throw new HistoryException("The " + input + " input: " + e.getMessage(), e);
      }
      return row;
    };
  }
}
