package io.hopscd.hop.transform.join;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.join.VersionShape;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.jdbc.journal.StateTable;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Cursor;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.SortedQuery;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** A dimension's table, read by the names and conventions of its definition, whoever wrote it. */
final class DimensionTable {
  private final Store store;
  private final Table table;
  private final TableConventions conventions;
  private final JoinVersions history;

  DimensionTable(Context context, TemporalJoinMeta meta, Store store) {
    this.store = store;
    Definition definition = meta.definition(context);
    conventions = definition.conventions();
    TableName name = meta.tableSettings(context).name(context);
    table =
        store
            .describe(name)
            .orElseThrow(
                () ->
                    new HistoryException(
                        "Table " + name + " does not exist. Load the dimension first."));
    List<Field> types = table.columns().stream().map(Column::field).toList();
    IRowMeta row = HopTypes.row(types, context.transform().getName());
    List<String> keys =
        definition.keys().stream().map(key -> table.require(key.name()).name()).toList();
    int from = rangeColumn(row, Role.START, "from column");
    int to = rangeColumn(row, Role.END, "to column");
    Ends ends = StateTable.inStoredZone(store, table.name(), definition).ends();
    ends = to < 0 ? ends : ends.within(types.get(to).type());
    history = new JoinVersions(row, types, keys, from, to, ends);
  }

  private int rangeColumn(IRowMeta row, Role role, String what) {
    String name = conventions.columns().get(role);
    return name == null ? -1 : JoinVersions.requireTime(row, table.require(name).name(), what);
  }

  JoinVersions history() {
    return history;
  }

  /** The place of a bookkeeping column, or -1. A table that another tool wrote may lack it. */
  private int optionalColumn(Role role) {
    return Field.indexOf(
        Column.names(table.columns()), conventions.columns().getOrDefault(role, ""));
  }

  /**
   * Reads just the columns that the join needs, into rows as wide as the table. Marker rows and the
   * unknown row are left out.
   */
  Cursor open(VersionShape shape, boolean sorted) {
    int deleted = optionalColumn(Role.DELETED);
    int surrogate = conventions.unknownKey().isEmpty() ? -1 : optionalColumn(Role.SURROGATE_KEY);
    Object unknown =
        surrogate < 0 ? null : history.types().get(surrogate).conformKey(conventions.unknownKey());
    Field flag = new Field(conventions.columns().getOrDefault(Role.DELETED, ""), ValueType.BOOLEAN);
    int[] places =
        Stream.of(
                shape.keys(),
                shape.values(),
                new int[] {shape.from(), shape.to(), deleted, surrogate})
            .flatMapToInt(Arrays::stream)
            .filter(place -> place >= 0)
            .distinct()
            .toArray();
    Table needed = new Table(table.name(), Column.pick(table.columns(), places), table.exactText());
    Cursor rows =
        SortedQuery.of(store, needed)
            .open(sorted ? Column.names(Column.pick(table.columns(), shape.keys())) : List.of());
    return new Cursor() {
      @Override
      public @Nullable Object @Nullable [] next() {
        @Nullable Object[] row = new Object[history.types().size()];
        for (@Nullable Object[] read = rows.next(); read != null; read = rows.next()) {
          for (int i = 0; i < places.length; i++) {
            row[places[i]] = read[i];
          }
          boolean isMarker = deleted >= 0 && Boolean.TRUE.equals(flag.conform(row[deleted]));
          if (!isMarker && (surrogate < 0 || !Values.same(row[surrogate], unknown))) {
            return row;
          }
        }
        return null;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
