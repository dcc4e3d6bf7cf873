package io.hopscd.jdbc.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.binding.UnknownVersion;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.load.DimensionStorage;
import io.hopscd.core.load.KeyOutcome;
import io.hopscd.core.load.LoadCounts;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.load.StoredKey;
import io.hopscd.core.load.StoredState;
import io.hopscd.core.rows.Budget;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SurrogateKeys;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.journal.Journal;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.KeyedRows;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.table.Store;
import io.hopscd.jdbc.versions.EditWriter;
import io.hopscd.jdbc.versions.VersionTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dimension and its journal in a database. */
public final class StoredDimension implements DimensionStorage {
  private final Store store;
  private final boolean writes;
  private final DimensionTables tables;
  private final VersionTable versions;
  private final Journal journal;
  private final Dimension dimension;
  private final KeyNumbering numbering;
  private final EditWriter writer;

  /**
   * Opens the dimension. If it {@code writes}, the caller holds the lock, and missing tables and
   * columns are added; if not, they read as empty, and nothing is stored.
   */
  public StoredDimension(
      Store store,
      TableName name,
      Definition definition,
      List<Input> inputs,
      Purpose purpose,
      boolean writes) {
    this.store = store;
    this.writes = writes;
    if (purpose == Purpose.ADOPT) {
      DefinedTable.requireColumns(store.require(name), definition);
    }
    tables = new DimensionTables(store, name, definition, inputs, purpose, writes);
    versions = tables.versions;
    journal = tables.journal;
    dimension = tables.dimension;
    numbering = new KeyNumbering(versions, dimension, state());
    writer = new EditWriter(versions, dimension.diff(Times.now()));
  }

  /** The unknown row has no key, and is no version. */
  public static boolean hasVersions(Store store, Table table, String keyColumn) {
    Names sql = store.dialect().names();
    String key = table.find(keyColumn).map(c -> sql.quote(c.name())).orElse("1");
    return store.hasRow(
        Query.of("SELECT 1 FROM " + sql.quote(table.name()) + " WHERE " + key + " IS NOT NULL"));
  }

  /** The statements that would create what is missing. */
  public List<String> statements() {
    return tables.statements();
  }

  @Override
  public Dimension dimension() {
    return dimension;
  }

  @Override
  public StoredState state() {
    return tables.state.state();
  }

  @Override
  public Budget chunk() {
    return store.chunk();
  }

  @Override
  public boolean hadRows() {
    return versions.hadRows() || journal.hadRows();
  }

  @Override
  public void readSnapshotTimes(Delivery delivery) {
    if (tables.snapshots != null && !state().startsOver()) {
      tables.snapshots.readInto(delivery);
    }
  }

  @Override
  public void forEachKey(boolean ofDimensionToo, Consumer<@Nullable Object[]> taker) {
    journal.forEachKey(taker);
    if (ofDimensionToo && versions.hadRows()) {
      Scans.forEachKey(
          store,
          versions.table().name(),
          Column.pick(versions.columns(), dimension.entries().keys()),
          taker);
    }
  }

  @Override
  public void forEachRow(Consumer<@Nullable Object[]> taker) {
    versions.forEachRow(taker);
  }

  @Override
  public List<@Nullable Object[]> keysOfForeignRows() {
    return numbering.keysOfForeignRows();
  }

  @Override
  public StoredKeys read(List<@Nullable Object[]> keys, @Nullable List<Time> times) {
    KeyedRows entries = journal.read(keys);
    KeyedRows rows;
    try {
      rows = times == null ? versions.read(keys) : versions.readTails(keys, times);
    } catch (RuntimeException e) {
      entries.close();
      throw e;
    }
    return new StoredKeys() {
      @Override
      public StoredKey take(int position) {
        return new StoredKey(
            entries.take(position),
            versions.take(rows, position),
            times == null ? null : versions.earliestEnd(times.get(position)));
      }

      @Override
      public void close() {
        try (rows) {
          entries.close();
        }
      }
    };
  }

  @Override
  public SurrogateKeys surrogateKeys() {
    return numbering.keys(writes);
  }

  @Override
  public void write(List<KeyOutcome> outcomes, boolean wantsKeys) {
    if (!writes) {
      return;
    }
    List<@Nullable Object[]> entries = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    for (KeyOutcome outcome : outcomes) {
      entries.addAll(outcome.entries());
      edits.addAll(outcome.edits());
    }
    journal.append(entries);
    writer.apply(edits, wantsKeys || tables.current != null);
    if (tables.current != null) {
      tables.current.follow(outcomes);
    }
  }

  @Override
  public void log(long load, Time now, Delivery delivery, LoadCounts counts) {
    if (writes) {
      if (tables.snapshots != null) {
        tables.snapshots.write(load, delivery);
      }
      tables.log.write(load, now, delivery, counts);
    }
  }

  @Override
  public void finish() {
    if (writes) {
      provideUnknownRow();
      if (!dimension.layout().has(Role.SURROGATE_KEY)) {
        // Such a table keeps no retired rows, so a correction can empty it.
        state()
            .setHasVersions(
                hasVersions(store, versions.table(), dimension.definition().keys().get(0).name()));
      }
      state().setEmptyJournal(!state().hasVersions() && store.isEmpty(journal.table().name()));
      tables.finish();
    }
  }

  private void provideUnknownRow() {
    @Nullable Object[] row = UnknownVersion.of(dimension);
    if (row == null) {
      return;
    }
    Layout layout = dimension.layout();
    List<@Nullable Object[]> found =
        versions.withSurrogateKey(requireNonNull(layout.get(row, Role.SURROGATE_KEY)));
    if (found.isEmpty()) {
      store.append(versions.table().name(), versions.columns(), Collections.singletonList(row));
    } else if (found.get(0)[0] != null && journal.has(layout.key(found.get(0)))) {
      // An adopted table's unknown row may have a business key, but the journal knows nothing of
      // it.
      throw UnknownVersion.takenBy(dimension, found.get(0));
    }
  }

  DimensionTables tables() {
    return tables;
  }
}
