package io.hopscd.store.dimension;

import io.hopscd.store.Scans;
import io.hopscd.store.Store;
import io.hopscd.store.TableDesign;
import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.value.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table that the load creates and extends itself. It can be read before it exists. */
final class ManagedTable {
  private final Store store;
  private final TableDesign design;
  private final List<String> names;
  private Optional<Table> actual;

  ManagedTable(Store store, TableDesign design, List<Field> fields, Optional<Table> existing) {
    this.store = store;
    this.design = design;
    names = Field.names(fields);
    actual = existing;
  }

  /** A table with an index on its first {@code indexed} fields. */
  static ManagedTable of(
      Store store, TableName name, List<Field> fields, int indexed, Optional<Table> existing) {
    TableDesign design = new TableDesign(store, name);
    design.index(fields.stream().map(design::add).toList().subList(0, indexed));
    return new ManagedTable(store, design, fields, existing);
  }

  /** A table of the load's own, with fixed columns. One that only has its name is left alone. */
  static ManagedTable of(
      Store store, TableName name, List<Field> fields, Optional<Table> existing) {
    requireOurs(existing, fields);
    return of(store, name, fields, 0, existing);
  }

  static void requireOurs(Optional<Table> existing, List<Field> fields) {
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

  void provide(boolean searchedDuringLoad) {
    actual =
        Optional.of(actual.map(design::extend).orElseGet(() -> design.create(searchedDuringLoad)));
  }

  void finish() {
    design.finish();
  }

  List<String> statements() {
    return design.statements();
  }

  Optional<Table> actual() {
    return actual;
  }

  Table planned() {
    return design.planned(actual);
  }

  TableName name() {
    return planned().name();
  }

  List<Column> columns() {
    return names.stream().map(planned()::require).toList();
  }

  void append(List<@Nullable Object[]> rows) {
    store.append(name(), columns(), rows);
  }

  /** For a small table. */
  List<@Nullable Object[]> readAll() {
    return actual.isEmpty() ? List.of() : Scans.list(store, name(), columns());
  }

  void clear() {
    actual.ifPresent(
        table ->
            store.session().execute("DELETE FROM " + store.dialect().names().quote(table.name())));
  }
}
