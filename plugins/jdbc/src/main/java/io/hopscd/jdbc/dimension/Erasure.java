package io.hopscd.jdbc.dimension;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.rows.Chunks;
import io.hopscd.core.value.Values;
import io.hopscd.jdbc.dialect.Dialect;
import io.hopscd.jdbc.dialect.Staged;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes keys from a dimension, its journal and its table of current rows, without a trace. */
public final class Erasure {
  private final StoredDimension stored;
  private final DimensionTables tables;
  private final Store store;
  private final List<Column> keyColumns;
  private final Chunks<@Nullable Object[]> chunks;
  private long versions;
  private long entries;

  public Erasure(StoredDimension stored) {
    this.stored = stored;
    tables = stored.tables();
    store = tables.versions.store();
    keyColumns = Column.pick(tables.versions.columns(), tables.versions.layout().keys());
    if (!stored.linkedFacts().isEmpty() || !stored.followers().isEmpty()) {
      throw new HistoryException(
          "Facts or followers point at the rows of table "
              + stored.name()
              + ". Unlink them before an erasure.");
    }
    // The counter must know its highest key before the row that has it goes.
    stored.surrogateKeys();
    chunks = new Chunks<>(store.chunk(), this::erase);
  }

  public void add(@Nullable Object[] key) {
    chunks.add(key, 1, Values.bytes(key));
  }

  private void erase(List<@Nullable Object[]> given) {
    List<@Nullable Object[]> keys = new ArrayList<>(given);
    keys.addAll(storedSpellings(given));
    versions += store.delete(tables.versions.table().name(), keyColumns, given);
    entries += tables.journal.erase(keys);
    if (tables.current != null) {
      tables.current.erase(keys);
    }
  }

  /**
   * The dimension may take keys for equal that its journal tells apart, as when it ignores case.
   */
  private List<@Nullable Object[]> storedSpellings(List<@Nullable Object[]> keys) {
    if (tables.versions.table().exactText()) {
      return List.of();
    }
    Dialect dialect = store.dialect();
    Staged staged = dialect.stage(keyColumns, keyColumns.size(), keys);
    String sql =
        "SELECT %s FROM %s JOIN %s t ON %s"
            .formatted(
                keyColumns.stream()
                    .map(column -> "t." + dialect.names().quote(column.name()))
                    .collect(joining(", ")),
                staged.relation(),
                dialect.names().quote(tables.versions.table().name()),
                dialect.matching(keyColumns, staged));
    return Scans.list(store, new Query(sql, staged.parameters()), keyColumns);
  }

  /** Returns a summary. The caller commits. */
  public String finish() {
    chunks.flush();
    stored
        .state()
        .setHasVersions(
            StoredDimension.hasVersions(store, tables.versions.table(), keyColumns.get(0).name()));
    stored.state().forgetLastKeys();
    stored.finish();
    return "%d versions and %d journal entries erased.".formatted(versions, entries);
  }
}
