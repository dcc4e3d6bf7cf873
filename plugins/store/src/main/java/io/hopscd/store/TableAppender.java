package io.hopscd.store;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends rows to a table, each field to the column of its name. */
public final class TableAppender implements AutoCloseable {
  private final List<Field> columns;
  private final Background background = new Background();
  private final Chunks<@Nullable Object[]> chunks;

  public TableAppender(Store store, TableName name, List<Field> fields, boolean mayCreate) {
    Table table = design(store, name, fields).open(mayCreate);
    List<Column> targets = fields.stream().map(field -> table.require(field.name())).toList();
    columns = targets.stream().map(Column::field).toList();
    chunks =
        new Chunks<>(
            store.chunk(), rows -> background.run(() -> store.append(table.name(), targets, rows)));
  }

  public static TableDesign design(Store store, TableName name, List<Field> fields) {
    TableDesign design = new TableDesign(store, name);
    fields.forEach(design::add);
    return design;
  }

  /** Takes a value for each field. */
  public void add(@Nullable Object[] values) {
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] = columns.get(i).conform(values[i]);
    }
    chunks.add(row, 1, Values.bytes(row));
  }

  public void finish() {
    chunks.flush();
    background.await();
  }

  @Override
  public void close() {
    background.close();
  }
}
