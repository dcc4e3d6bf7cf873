package io.hopscd.jdbc.dimension;

import io.hopscd.core.binding.Columns;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Layout;
import io.hopscd.jdbc.journal.Companions;
import io.hopscd.jdbc.journal.State;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.table.Store;
import io.hopscd.jdbc.versions.VersionTable;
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

  public DefinedTable(Store store, TableName name, Definition given) {
    this.store = store;
    table = store.require(name);
    Definition definition = State.inStoredZone(store, table.name(), given);
    Layout wanted =
        Columns.layout(definition, List.of(), column -> Optional.of(table.require(column).type()));
    VersionTable history =
        new VersionTable(store, wanted, definition.ends(), table, Optional.empty());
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
