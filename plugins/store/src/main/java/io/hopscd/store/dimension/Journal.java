package io.hopscd.store.dimension;

import io.hopscd.store.KeyedRows;
import io.hopscd.store.KeyedTable;
import io.hopscd.store.Scans;
import io.hopscd.store.Store;
import io.hopscd.store.TableDesign;
import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table of every change that was loaded. Rows are only ever added, until a key is erased. */
public final class Journal {
  private final Store store;
  private final ManagedTable table;
  private final Dimension dimension;
  private final int[] keys;
  private final boolean hadRows;

  Journal(
      Store store, TableName name, Dimension dimension, Optional<Table> existing, boolean hadRows) {
    this.store = store;
    this.dimension = dimension;
    this.hadRows = hadRows;
    keys = dimension.entries().keys();
    List<Field> fields = new ArrayList<>(dimension.entryFields());
    for (int i = keys.length; i < dimension.definition().delivered().size(); i++) {
      fields.set(i, new Field(fields.get(i).name(), roomy(fields.get(i).type())));
    }
    TableDesign design = new TableDesign(store, name);
    design.index(fields.subList(0, keys.length).stream().map(design::addSearched).toList());
    fields.subList(keys.length, fields.size()).forEach(design::add);
    table = new ManagedTable(store, design, fields, existing);
  }

  /** So that a user can lengthen a column of the dimension without touching the journal. */
  private static ValueType roomy(ValueType type) {
    return switch (type.kind()) {
      case TEXT -> ValueType.TEXT;
      case INTEGER -> ValueType.BIGINT;
      default -> type;
    };
  }

  /** A journal that rounded what the dimension keeps would turn every replay into a correction. */
  void requireFaithful() {
    List<Column> columns = table.columns();
    for (int i = 0; i < dimension.definition().delivered().size(); i++) {
      ValueType kept = columns.get(i).type();
      ValueType shown = dimension.layout().fields().get(i).type();
      boolean rounds =
          switch (kept.kind()) {
            case DECIMAL -> kept.size() > 0 && (shown.size() == 0 || kept.scale() < shown.scale());
            case FLOAT -> kept.size() < shown.size();
            case TIME ->
                kept.grain().nanos() > shown.grain().nanos() || kept.zoned() != shown.zoned();
            default -> false;
          };
      if (rounds || kept.kind() != shown.kind()) {
        throw new HistoryException(
            "Column %s of the journal %s is %s, which cannot hold what the dimension's column holds."
                    .formatted(columns.get(i).name(), table.name(), columns.get(i).sqlType())
                + " Give it the same type.");
      }
    }
  }

  ManagedTable table() {
    return table;
  }

  public boolean hadRows() {
    return hadRows;
  }

  public KeyedRows read(List<@Nullable Object[]> wantedKeys) {
    return hadRows ? keyed().read(wantedKeys) : KeyedRows.none();
  }

  /** Counts what this load wrote too. */
  boolean has(@Nullable Object[] key) {
    try (KeyedRows found = keyed().read(Collections.singletonList(key))) {
      return !found.take(0).isEmpty();
    }
  }

  private KeyedTable keyed() {
    return new KeyedTable(store, table.actual().orElseThrow(), table.columns(), keys);
  }

  /** Hands over each key once. This scans the table. */
  void forEachKey(Consumer<@Nullable Object[]> taker) {
    if (hadRows) {
      Scans.forEachKey(store, table.name(), Column.pick(table.columns(), keys), taker);
    }
  }

  long erase(List<@Nullable Object[]> erasedKeys) {
    return store.delete(table.name(), Column.pick(table.columns(), keys), erasedKeys);
  }
}
