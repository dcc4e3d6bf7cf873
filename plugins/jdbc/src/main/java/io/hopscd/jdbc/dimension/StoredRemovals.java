package io.hopscd.jdbc.dimension;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.load.Removals;
import io.hopscd.core.rows.HashKeys;
import io.hopscd.jdbc.dialect.Dialect;
import io.hopscd.jdbc.dialect.Staged;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.table.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Deletes from a dimension's tables in a database. */
final class StoredRemovals implements Removals {
  private final DimensionTables tables;
  private final boolean writes;
  private final Store store;
  private final List<Column> keyColumns;

  StoredRemovals(DimensionTables tables, boolean writes) {
    this.tables = tables;
    this.writes = writes;
    store = tables.versions.store();
    keyColumns = Column.pick(tables.versions.columns(), tables.versions.layout().keys());
  }

  @Override
  public void prepareErasure() {
    tables.manage(tables.erasures.table());
    if (writes) {
      tables.log.clearErrors();
    }
  }

  @Override
  public List<@Nullable Object[]> keysWithRows(List<@Nullable Object[]> keys) {
    Dialect dialect = store.dialect();
    Staged staged = dialect.stage(keyColumns, keyColumns.size(), keys);
    String sql =
        "SELECT %s FROM %s JOIN %s t ON %s"
            .formatted(
                keyColumns.stream()
                    .map(
                        column ->
                            dialect.selected(column, "t." + dialect.names().quote(column.name())))
                    .collect(joining(", ")),
                staged.relation(),
                dialect.names().quote(tables.versions.table().name()),
                dialect.matching(keyColumns, staged));
    // DISTINCT would go by the database's idea of equal keys.
    Map<Object, @Nullable Object[]> distinct = new LinkedHashMap<>();
    Scans.list(store, new Query(sql, staged.parameters()), keyColumns)
        .forEach(key -> distinct.putIfAbsent(HashKeys.of(key), key));
    return List.copyOf(distinct.values());
  }

  @Override
  public Counts erase(List<@Nullable Object[]> keys) {
    TableName versions = tables.versions.table().name();
    TableName journal = tables.journal.table().name();
    List<Column> journalKey = tables.journal.table().columns().subList(0, keyColumns.size());
    if (!writes) {
      return new Counts(
          store.count(versions, keyColumns, keys),
          tables.journal.hadRows() ? store.count(journal, journalKey, keys) : 0);
    }
    Counts counts =
        new Counts(
            store.delete(versions, keyColumns, keys), store.delete(journal, journalKey, keys));
    if (tables.current != null) {
      tables.current.erase(keys);
    }
    tables
        .state
        .state()
        .setHasVersions(
            StoredDimension.hasVersions(store, tables.versions.table(), keyColumns.get(0).name()));
    return counts;
  }

  @Override
  public void drop(List<@Nullable Object[]> entries) {
    if (writes) {
      tables.journal.drop(entries);
    }
  }
}
