package io.hopscd.store.dimension;

import io.hopscd.store.Scans;
import io.hopscd.store.Store;
import io.hopscd.store.history.HistoryTable;
import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.definition.Definition;
import io.hopscd.timeline.definition.Signature;
import io.hopscd.timeline.dimension.Columns;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.ValueType;
import io.hopscd.timeline.version.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dimension's own table, read by the definition alone. It need not have a journal. */
public final class DefinedTable {
  private final Store store;
  private final Table table;
  private final Dimension dimension;

  public DefinedTable(Store store, TableName name, Definition definition) {
    this.store = store;
    table = store.require(name);
    Layout wanted =
        Columns.layout(definition, List.of(), column -> Optional.of(table.require(column).type()));
    HistoryTable history =
        new HistoryTable(store, wanted, definition.conventions().ends(), table, Optional.empty());
    dimension =
        new Dimension(
            definition,
            history.layout(),
            ValueType.time(Grain.MICROSECOND, history.ends().zoned()),
            Signature.slots(new HashMap<>(), definition));
  }

  public Dimension dimension() {
    return dimension;
  }

  public boolean hasJournal() {
    return new Companions(table.name()).hasEntries(store);
  }

  /** Hands over every row, in the dimension's layout and in no order. */
  public void forEachRow(Consumer<@Nullable Object[]> taker) {
    List<Column> columns =
        Field.names(dimension.layout().fields()).stream().map(table::require).toList();
    Scans.forEachRow(store, table.name(), columns, taker);
  }
}
