package io.hopscd.jdbc.table;

import io.hopscd.core.value.Field;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that the load creates and extends itself. It can be read before it exists. */
public final class ManagedTable {
  private final Store store;
  private final TableDesign design;
  private final List<String> names;
  private Optional<Table> actual;

  public ManagedTable(
      Store store, TableDesign design, List<Field> fields, Optional<Table> existing) {
    this.store = store;
    this.design = design;
    names = Field.names(fields);
    actual = existing;
  }

  /** A table with an index on its first {@code indexed} fields. */
  public static ManagedTable of(
      Store store, TableName name, List<Field> fields, int indexed, Optional<Table> existing) {
    TableDesign design = new TableDesign(store, name);
    design.index(fields.stream().map(design::add).toList().subList(0, indexed));
    return new ManagedTable(store, design, fields, existing);
  }

  /** A table of the load's own, with fixed columns. One that only has its name is left alone. */
  public static ManagedTable of(
      Store store, TableName name, List<Field> fields, Optional<Table> existing) {
    requireOurs(existing, fields);
    return of(store, name, fields, 0, existing);
  }

  public static void requireOurs(Optional<Table> existing, List<Field> fields) {
    for (Field field : fields) {
      if (existing.isPresent() && existing.get().find(field.name()).isEmpty()) {
        throw new HistoryException(
            "The load keeps a table %s beside the dimension, but the one that exists is something"
                    .formatted(existing.get().name())
                + " else: it has no column %s. Rename that table, or the dimension's."
                    .formatted(field.name()));
      }
    }
  }

  public void provide(boolean searchedDuringLoad) {
    actual =
        Optional.of(actual.map(design::extend).orElseGet(() -> design.create(searchedDuringLoad)));
  }

  public void finish() {
    design.finish();
  }

  public List<String> statements() {
    return design.statements();
  }

  public Optional<Table> actual() {
    return actual;
  }

  public Table planned() {
    return design.planned(actual);
  }

  public TableName name() {
    return planned().name();
  }

  public List<Column> columns() {
    return names.stream().map(planned()::require).toList();
  }

  public void append(List<@Nullable Object[]> rows) {
    store.append(name(), columns(), rows);
  }

  /** For a small table. */
  public List<@Nullable Object[]> readAll() {
    return actual.isEmpty() ? List.of() : Scans.list(store, name(), columns());
  }

  public void clear() {
    actual.ifPresent(
        table ->
            store.session().execute("DELETE FROM " + store.dialect().names().quote(table.name())));
  }
}
