package io.hopscd.store.dimension;

import io.hopscd.store.KeyedRows;
import io.hopscd.store.KeyedTable;
import io.hopscd.store.history.HistoryTable;
import io.hopscd.timeline.dimension.UnknownVersion;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Role;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the {@link UnknownVersion} to a table that lacks it. */
final class UnknownRow {
  private UnknownRow() {}

  /**
   * An adopted table's unknown row may have a business key, but the journal knows nothing of it.
   */
  private static void requireNoVersion(@Nullable Object[] row, StoredDimension stored) {
    @Nullable Object[] businessKey = stored.dimension().layout().key(row);
    if (businessKey[0] != null && stored.journal().has(businessKey)) {
      throw UnknownVersion.takenBy(stored.dimension(), row);
    }
  }

  static void provide(StoredDimension stored) {
    HistoryTable history = stored.history();
    @Nullable Object[] row = UnknownVersion.of(stored.dimension());
    if (row == null) {
      return;
    }
    int[] place = history.layout().all(Role.SURROGATE_KEY);
    KeyedTable bySurrogateKey =
        new KeyedTable(history.store(), history.table(), history.columns(), place);
    try (KeyedRows found =
        bySurrogateKey.read(Collections.singletonList(Values.pick(row, place)))) {
      List<@Nullable Object[]> rows = found.take(0);
      if (!rows.isEmpty()) {
        requireNoVersion(rows.get(0), stored);
        return;
      }
    }
    history
        .store()
        .append(history.table().name(), history.columns(), Collections.singletonList(row));
  }
}
