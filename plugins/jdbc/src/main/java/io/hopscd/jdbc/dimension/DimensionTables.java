package io.hopscd.jdbc.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Columns;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.definition.Source;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.load.StoredState;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Layout;
import io.hopscd.jdbc.journal.Journal;
import io.hopscd.jdbc.journal.LoadLog;
import io.hopscd.jdbc.journal.SideTables;
import io.hopscd.jdbc.journal.SnapshotLog;
import io.hopscd.jdbc.journal.StateTable;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import io.hopscd.jdbc.table.TableDesign;
import io.hopscd.jdbc.versions.CurrentTable;
import io.hopscd.jdbc.versions.VersionTable;
import io.hopscd.jdbc.versions.VersionTableDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A dimension's tables, checked against each other and against the definition. */
final class DimensionTables {
  private final Store store;
  private final SideTables names;
  private final boolean writes;
  private final List<ManagedTable> managed = new ArrayList<>();

  final Definition definition;
  final StateTable state;
  final VersionTable versions;
  final Dimension dimension;
  final Journal journal;
  final LoadLog log;
  final @Nullable SnapshotLog snapshots;
  final @Nullable CurrentTable current;

  /** If it {@code writes}, missing tables and columns are added; if not, they read as empty. */
  DimensionTables(
      Store store,
      TableName name,
      Definition given,
      List<Input> inputs,
      Purpose purpose,
      boolean writes) {
    this.store = store;
    this.writes = writes;
    Optional<Table> existing = store.describe(name);
    // All of them live where the dimension does, wherever the search path found that.
    names = new SideTables(existing.map(Table::name).orElse(name));
    Map<TableName, Optional<Table>> found =
        store.dialect().describeAll(List.of(names.journal(), names.state(), names.loads()));
    Optional<Table> existingJournal = requireNonNull(found.get(names.journal()));
    ManagedTable.requireOurs(
        existingJournal, Field.names(Entries.own(ValueType.TIMESTAMP)).toArray(String[]::new));
    state = new StateTable(store, names.state(), requireNonNull(found.get(names.state())));
    Map<String, String> facts = state.state().facts();
    String currentName = given.conventions().currentTable();
    boolean ownsCurrent = Signature.hasCurrentTable(facts, currentName);
    boolean hasEntries = existingJournal.filter(table -> !store.isEmpty(table.name())).isPresent();
    boolean hasVersions =
        existing
            .filter(table -> StoredDimension.hasVersions(store, table, given.keys().get(0).name()))
            .isPresent();
    definition =
        state
            .state()
            .open(
                given,
                new StoredState.Found(
                    names.dimension().toString(),
                    hasVersions,
                    names.journal().toString(),
                    existingJournal.isPresent(),
                    hasEntries),
                purpose,
                Set.of());

    Function<String, Optional<ValueType>> stored =
        column -> typeIn(existing, column).or(() -> typeIn(existingJournal, column));
    Layout wanted = Columns.layout(definition, inputs, stored);
    ManagedTable main = manage(new ManagedTable(store, design(wanted), wanted.fields(), existing));
    versions =
        new VersionTable(
            store, wanted, definition.ends(), main.planned(), main.actual(), hasVersions);
    dimension = Dimension.bind(definition, versions.layout(), inputs, stored, facts);
    journal = new Journal(store, names.journal(), dimension, existingJournal, hasEntries);
    log =
        new LoadLog(
            store, names.loads(), requireNonNull(found.get(names.loads())), dimension.changeTime());
    snapshots =
        definition.sources().stream().anyMatch(Source::snapshots)
            ? new SnapshotLog(store, names.snapshots(), dimension.changeTime())
            : null;
    current =
        currentName.isEmpty()
            ? null
            : new CurrentTable(store, names.current(currentName), dimension);
    if (current != null && !ownsCurrent) {
      current.requireFree(purpose == Purpose.ADOPT);
    }
    manageSideTables(ownsCurrent);
  }

  private void manageSideTables(boolean ownsCurrent) {
    List<ManagedTable> stale =
        Stream.of(
                log.table(),
                snapshots == null ? null : snapshots.table(),
                current != null && ownsCurrent ? current.table() : null)
            .filter(table -> table != null && table.actual().isPresent())
            .toList();
    manage(upgraded(journal.table(), true));
    journal.requireFaithful();
    manage(upgraded(state.table(), false));
    manage(upgraded(log.table(), false));
    if (snapshots != null) {
      manage(upgraded(snapshots.table(), true));
    }
    if (current != null) {
      manage(ownsCurrent ? upgraded(current.table(), false) : current.table());
    }
    // Only now, since on some databases a later CREATE or ALTER would commit this.
    if (state.state().startsOver() && writes) {
      stale.forEach(ManagedTable::clear);
    }
  }

  /** The first format had no primary keys. Its other differences are columns, added like any. */
  private ManagedTable upgraded(ManagedTable table, boolean numbered) {
    if (state.isOutdated()) {
      table.addPrimaryKey(numbered);
    }
    return table;
  }

  private static Optional<ValueType> typeIn(Optional<Table> table, String column) {
    return table.flatMap(found -> found.find(column)).map(Column::type);
  }

  private TableDesign design(Layout wanted) {
    KeyMethod method = definition.conventions().keyMethod();
    TableDesign design =
        VersionTableDesign.of(store, names.dimension(), wanted, method == KeyMethod.IDENTITY);
    if (method == KeyMethod.SEQUENCE) {
      design.needs(
          store
              .dialect()
              .createSequence(KeyNumbering.sequence(store, names.dimension(), definition)));
    }
    return design;
  }

  private ManagedTable manage(ManagedTable table) {
    managed.add(table);
    if (writes) {
      // Keys that the database makes are read back, which needs the index from the start.
      table.provide(definition.conventions().keyMethod() == KeyMethod.IDENTITY);
    }
    return table;
  }

  /** The statements that would create what is missing. */
  List<String> statements() {
    return managed.stream().flatMap(table -> table.statements().stream()).toList();
  }

  /** Call after the last row. */
  void finish() {
    state.save();
    managed.forEach(ManagedTable::finish);
  }
}
