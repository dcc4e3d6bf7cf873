package io.hopscd.jdbc.versions;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Type 4: a table with the current row of each key that exists, beside the history. */
public final class CurrentTable {
  private final Store store;
  private final Dimension dimension;
  private final ManagedTable table;
  private final int[] places;
  private final int keyCount;

  public CurrentTable(Store store, TableName name, Dimension dimension) {
    this.store = store;
    this.dimension = dimension;
    Layout layout = dimension.layout();
    Set<Role> needless = EnumSet.of(Role.END, Role.CURRENT, Role.DELETED);
    places =
        IntStream.range(0, layout.size())
            .filter(i -> !needless.contains(layout.roles().get(i)))
            .toArray();
    keyCount = layout.keys().length;
    List<Field> fields = Arrays.stream(places).mapToObj(layout.fields()::get).toList();
    table = ManagedTable.of(store, name, fields, keyCount, store.describe(name));
  }

  public ManagedTable table() {
    return table;
  }

  /** Follows edits that have their surrogate keys. The edits of a key are adjacent. */
  public void apply(List<Edit> edits) {
    List<@Nullable Object[]> inserted = new ArrayList<>();
    List<@Nullable Object[]> updated = new ArrayList<>();
    List<@Nullable Object[]> ended = new ArrayList<>();
    Layout layout = dimension.layout();
    for (int from = 0, to = 0; from < edits.size(); from = to) {
      @Nullable Object[] current = null;
      boolean had = false;
      for (;
          to < edits.size()
              && Values.same(edits.get(from).after(), edits.get(to).after(), layout.keys());
          to++) {
        Edit edit = edits.get(to);
        had |= edit.before() != null && dimension.isCurrent(edit.before());
        current =
            edit.action() != Edit.Action.RETIRED && dimension.isCurrent(edit.after())
                ? edit.after()
                : current;
      }
      if (current != null) {
        (had ? updated : inserted).add(Values.pick(current, places));
      } else if (had) {
        ended.add(layout.key(edits.get(from).after()));
      }
    }
    List<Column> columns = table.columns();
    erase(ended);
    store.update(
        table.name(),
        columns.subList(0, keyCount),
        columns.subList(keyCount, columns.size()),
        updated);
    table.append(inserted);
  }

  /** Puts in the current ones among these rows, whatever the table had for their keys. */
  public void replace(List<@Nullable Object[]> keys, List<@Nullable Object[]> versions) {
    erase(keys);
    table.append(
        versions.stream()
            .filter(dimension::isCurrent)
            .map(row -> Values.pick(row, places))
            .toList());
  }

  public void erase(List<@Nullable Object[]> keys) {
    store.delete(table.name(), table.columns().subList(0, keyCount), keys);
  }
}
