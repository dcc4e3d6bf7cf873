package io.hopscd.jdbc.dimension;

import io.hopscd.core.binding.UnknownVersion;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.table.KeyedRows;
import io.hopscd.jdbc.table.KeyedTable;
import io.hopscd.jdbc.versions.VersionTable;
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
    VersionTable history = stored.history();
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
