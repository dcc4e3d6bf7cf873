package io.hopscd.store.dimension;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.store.KeyedRows;
import io.hopscd.store.KeyedTable;
import io.hopscd.store.history.HistoryTable;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.definition.TableConventions;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row that facts without a match point at. It has a surrogate key and no business key. */
final class UnknownRow {
  private UnknownRow() {}

  /** The unknown row's surrogate key; 0 if there is no such row, or the key is no number. */
  static long number(Dimension dimension) {
    String key = dimension.definition().conventions().unknownKey();
    return !key.isEmpty()
            && dimension.layout().field(Role.SURROGATE_KEY).conformKey(key) instanceof Number number
        ? number.longValue()
        : 0;
  }

  /**
   * An adopted table's unknown row may have a business key, but the journal knows nothing of it.
   */
  private static void requireNoVersion(@Nullable Object[] row, StoredDimension stored, String key) {
    @Nullable Object[] businessKey = stored.dimension().layout().key(row);
    if (businessKey[0] != null && stored.journal().has(businessKey)) {
      throw new HistoryException(
          "The unknown row's surrogate key, %s, belongs to key %s. Choose one that no row gets, such as -1."
              .formatted(key, Values.showKey(businessKey)));
    }
  }

  static void provide(StoredDimension stored) {
    HistoryTable history = stored.history();
    Dimension dimension = stored.dimension();
    String key = dimension.definition().conventions().unknownKey();
    if (key.isEmpty()) {
      return;
    }
    Layout layout = history.layout();
    @Nullable Object[] row = new Object[layout.size()];
    layout.set(row, Role.SURROGATE_KEY, layout.field(Role.SURROGATE_KEY).conformKey(key));
    int[] place = layout.all(Role.SURROGATE_KEY);
    KeyedTable bySurrogateKey =
        new KeyedTable(history.store(), history.table(), history.columns(), place);
    try (KeyedRows found =
        bySurrogateKey.read(Collections.singletonList(Values.pick(row, place)))) {
      List<@Nullable Object[]> rows = found.take(0);
      if (!rows.isEmpty()) {
        requireNoVersion(rows.get(0), stored, key);
        return;
      }
    }
    layout.set(row, Role.DURABLE_KEY, layout.get(row, Role.SURROGATE_KEY));
    if (layout.has(Role.START)) {
      Date low = dimension.bound(Times.local(Times.parse(TableConventions.LOW_DATE)));
      layout.set(row, Role.START, requireNonNullElse(dimension.lowDate(), low));
      layout.set(row, Role.END, dimension.highDate());
    }
    layout.set(row, Role.VERSION, 1L);
    dimension.flags().set(row, Role.CURRENT, true);
    dimension.flags().set(row, Role.DELETED, false);
    history
        .store()
        .append(history.table().name(), history.columns(), Collections.singletonList(row));
  }
}
