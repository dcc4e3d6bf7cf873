package io.hopscd.jdbc.dimension;

import io.hopscd.core.rows.Chunks;
import io.hopscd.core.value.Values;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.versions.VersionTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes keys from a dimension, its journal and its table of current rows, without a trace. */
public final class Erasure {
  private final StoredDimension stored;
  private final Chunks<@Nullable Object[]> chunks;
  private long versions;
  private long entries;

  public Erasure(StoredDimension stored) {
    this.stored = stored;
    // The counter must know its highest key before the row that has it goes.
    stored.surrogateKeys();
    chunks = new Chunks<>(stored.store().chunk(), this::erase);
  }

  public void add(@Nullable Object[] key) {
    chunks.add(key, 1, Values.bytes(key));
  }

  private void erase(List<@Nullable Object[]> keys) {
    VersionTable history = stored.history();
    List<Column> keyColumns = Column.pick(history.columns(), history.layout().keys());
    versions += stored.store().delete(history.table().name(), keyColumns, keys);
    entries += stored.journal().erase(keys);
    stored.current().ifPresent(current -> current.erase(keys));
  }

  /** Returns a summary. The caller commits. */
  public String finish() {
    chunks.flush();
    stored.recountVersions();
    stored.finish();
    return "%d versions and %d journal entries erased.".formatted(versions, entries);
  }
}
