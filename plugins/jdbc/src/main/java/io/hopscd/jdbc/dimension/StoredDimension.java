package io.hopscd.jdbc.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Columns;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.binding.UnknownVersion;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SurrogateKeys;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.journal.Companions;
import io.hopscd.jdbc.journal.Journal;
import io.hopscd.jdbc.journal.LoadLog;
import io.hopscd.jdbc.journal.SnapshotLog;
import io.hopscd.jdbc.journal.State;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import io.hopscd.jdbc.table.TableDesign;
import io.hopscd.jdbc.versions.CurrentTable;
import io.hopscd.jdbc.versions.VersionTable;
import io.hopscd.jdbc.versions.VersionTableDesign;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A dimension's tables, checked against each other and against the definition. */
public final class StoredDimension {
  private final Store store;
  private final Definition definition;
  private final Companions names;
  private final boolean writes;
  private final State state;
  private final List<ManagedTable> tables = new ArrayList<>();
  private final VersionTable history;
  private final Dimension dimension;
  private final Journal journal;
  private final LoadLog log;
  private final @Nullable SnapshotLog snapshots;
  private final @Nullable CurrentTable current;
  private final boolean startsOver;

  /**
   * Opens the dimension. If it {@code writes}, the caller holds the lock, and missing tables and
   * columns are added; if not, they read as empty.
   */
  public StoredDimension(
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
    names = new Companions(existing.map(Table::name).orElse(name));
    Map<TableName, Optional<Table>> companions =
        store.dialect().describeAll(List.of(names.journal(), names.state(), names.loads()));
    Optional<Table> existingJournal = requireNonNull(companions.get(names.journal()));
    ManagedTable.requireOurs(existingJournal, Entries.own(ValueType.TIMESTAMP));
    state = new State(store, names.state(), requireNonNull(companions.get(names.state())));
    definition = Signature.inStoredZone(state.facts(), given);
    boolean isNew = state.isBlank();
    boolean hasEntries = existingJournal.filter(table -> !store.isEmpty(table.name())).isPresent();
    boolean hasVersions = existing.filter(this::hasVersions).isPresent();
    requireBelonging(hasVersions, hasEntries, purpose);
    startsOver = !hasEntries && !(existingJournal.isPresent() && state.hasEmptyJournal());
    if (!hasEntries) {
      state.startOver();
    }
    Signature.update(state.facts(), definition, purpose == Purpose.REBUILD);
    Layout wanted =
        Columns.layout(
            definition,
            inputs,
            column -> typeIn(existing, column).or(() -> typeIn(existingJournal, column)));
    ManagedTable main = manage(new ManagedTable(store, design(wanted), wanted.fields(), existing));
    history =
        new VersionTable(
            store, wanted, definition.ends(), main.planned(), main.actual(), hasVersions);
    ValueType changeTime =
        typeIn(existingJournal, Entries.TIME_COLUMN)
            .orElse(
                ValueType.time(
                    Grain.MICROSECOND, history.ends().zoned() || Columns.isZoned(inputs)));
    dimension =
        new Dimension(
            definition, history.layout(), changeTime, Signature.slots(state.facts(), definition));
    journal = new Journal(store, names.journal(), dimension, existingJournal, hasEntries);
    manage(journal.table());
    journal.requireFaithful();
    manage(state.table());
    log =
        new LoadLog(
            store, names.loads(), requireNonNull(companions.get(names.loads())), changeTime);
    manage(log.table());
    snapshots =
        definition.sources().stream().anyMatch(Source::snapshots)
            ? new SnapshotLog(store, names.snapshots(), changeTime)
            : null;
    String currentName = definition.conventions().currentTable();
    current =
        currentName.isEmpty()
            ? null
            : new CurrentTable(store, names.current(currentName), dimension);
    List<ManagedTable> stale = new ArrayList<>(List.of(log.table()));
    if (snapshots != null) {
      stale.add(manage(snapshots.table()));
    }
    if (current != null && isNew) {
      manageUnused(current.table(), purpose);
    } else if (current != null) {
      stale.add(manage(current.table()));
    }
    // Only now, since on some databases a later CREATE or ALTER would commit this.
    if (startsOver && writes) {
      stale.forEach(ManagedTable::clear);
    }
  }

  private static Optional<ValueType> typeIn(Optional<Table> table, String column) {
    return table.flatMap(found -> found.find(column)).map(Column::type);
  }

  private TableDesign design(Layout wanted) {
    KeyMethod method = definition.conventions().keyMethod();
    TableDesign design =
        VersionTableDesign.of(store, names.dimension(), wanted, method == KeyMethod.IDENTITY);
    if (method == KeyMethod.SEQUENCE) {
      design.needs(store.dialect().createSequence(sequence()));
    }
    return design;
  }

  private TableName sequence() {
    String name = definition.conventions().sequence();
    TableName table = names.dimension();
    return store
        .dialect()
        .names()
        .fold(table.sibling(name.isEmpty() ? table.name() + "_seq" : name));
  }

  private ManagedTable manage(ManagedTable table) {
    tables.add(table);
    if (writes) {
      // Keys that the database makes are read back, which needs the index from the start.
      table.provide(definition.conventions().keyMethod() == KeyMethod.IDENTITY);
    }
    return table;
  }

  /** Rows that no load is known to have written are not ours to delete. */
  private void manageUnused(ManagedTable table, Purpose purpose) {
    if (purpose == Purpose.LOAD && table.actual().isPresent() && !store.isEmpty(table.name())) {
      throw new HistoryException(
          "Table %s is to hold the current rows of a new history, but has rows. Empty it, or name another."
              .formatted(table.name()));
    }
    manage(table);
  }

  private boolean hasVersions(Table table) {
    return hasVersions(store, table, definition.keys().get(0).name());
  }

  /** The unknown row has no key, and is no version. */
  public static boolean hasVersions(Store store, Table table, String keyColumn) {
    Names sql = store.dialect().names();
    String key = table.find(keyColumn).map(c -> sql.quote(c.name())).orElse("1");
    return store.hasRow(
        Query.of("SELECT 1 FROM " + sql.quote(table.name()) + " WHERE " + key + " IS NOT NULL"));
  }

  private void requireBelonging(boolean hasVersions, boolean hasEntries, Purpose purpose) {
    if (purpose == Purpose.ADOPT) {
      if (hasEntries) {
        throw new HistoryException(
            "Table " + names.dimension() + " has a journal already, and needs no adoption.");
      }
    } else if (hasVersions && !hasEntries) {
      throw new HistoryException(
          "Table %s has rows, but its journal %s is missing or empty. If something else filled the"
                  .formatted(names.dimension(), names.journal())
              + " table, or the journal is lost, adopt the table with SCD maintenance.");
    } else if (hasEntries && state.isBlank()) {
      throw new HistoryException(
          "The journal %s has rows, but %s, which says how to read them, is missing or empty. Restore"
                  .formatted(names.journal(), names.state())
              + " it, or drop the journal and adopt the dimension with SCD maintenance.");
    } else if (hasEntries && !hasVersions && state.hasVersions() && purpose != Purpose.REBUILD) {
      throw new HistoryException(
          "Table %s is missing or empty, but its journal %s holds a history. Rebuild all keys with SCD"
                  .formatted(names.dimension(), names.journal())
              + " maintenance, or drop the journal too, to start over.");
    }
  }

  SurrogateKeys surrogateKeys() {
    Layout layout = dimension.layout();
    if (!layout.has(Role.SURROGATE_KEY)) {
      return SurrogateKeys.BY_DATABASE;
    }
    Column column = history.columns().get(layout.place(Role.SURROGATE_KEY));
    KeyMethod method = definition.conventions().keyMethod();
    if (method == KeyMethod.IDENTITY && !column.generated()) {
      throw new HistoryException(
          "The database does not number column %s of %s. Choose another way to make surrogate keys."
              .formatted(column.name(), names.dimension()));
    }
    return switch (method) {
      case UUID -> SurrogateKeys.random();
      // A value that a sequence has given out is gone, even after a rollback.
      case SEQUENCE -> writes ? fromSequence() : SurrogateKeys.BY_DATABASE;
      case IDENTITY -> SurrogateKeys.BY_DATABASE;
      case COUNTER -> counter();
    };
  }

  /** A table may have no primary key that would notice a number being given out twice. */
  private SurrogateKeys fromSequence() {

    long inTable = history.highestSurrogateKey();
    long highest =
        Math.max(state.highestKey(), inTable == UnknownVersion.number(dimension) ? 0 : inTable);
    return count -> {
      Query query = store.dialect().nextValues(sequence(), count);
      List<Long> next =
          store.session().list(query.sql(), query.parameters(), row -> row.getLong(1)).stream()
              .sorted()
              .toList();
      if (highest > 0 && next.get(0) <= highest) {
        throw new HistoryException(
            "Sequence %s gives %s, but %s has had surrogate keys up to %d. Restart the sequence above that."
                .formatted(sequence(), next.get(0), names.dimension(), highest));
      }
      return next;
    };
  }

  /** It remembers its highest key, so that the key of an erased row is not given to another. */
  private SurrogateKeys counter() {
    state.raiseHighestKey(
        Math.max(history.highestSurrogateKey(), UnknownVersion.number(dimension)));
    return count -> {
      long highest = state.highestKey();
      state.raiseHighestKey(highest + count);
      return SurrogateKeys.counter(highest).next(count);
    };
  }

  /** The statements that would create what is missing. */
  public List<String> statements() {
    return tables.stream().flatMap(table -> table.statements().stream()).toList();
  }

  /** Call after the last row. The caller commits. */
  void finish() {
    if (writes) {
      UnknownRow.provide(this);
      state.setEmptyJournal(!state.hasVersions() && store.isEmpty(journal.table().name()));
      state.save();
      tables.forEach(ManagedTable::finish);
    }
  }

  void readSnapshotTimes(Delivery delivery) {
    if (snapshots != null && !startsOver) {
      snapshots.readInto(delivery);
    }
  }

  void record(long load, Time now, Delivery delivery, long versionsWritten) {
    if (snapshots != null) {
      snapshots.write(delivery);
    }
    log.write(load, now, delivery, versionsWritten);
  }

  void recountVersions() {
    state.setHasVersions(hasVersions(history.table()));
  }

  Store store() {
    return store;
  }

  /** Whether the dimension or its journal had rows when the load began. */
  boolean hadRows() {
    return history.hadRows() || journal.hadRows();
  }

  boolean writes() {
    return writes;
  }

  State state() {
    return state;
  }

  public Dimension dimension() {
    return dimension;
  }

  public VersionTable history() {
    return history;
  }

  public Journal journal() {
    return journal;
  }

  Optional<CurrentTable> current() {
    return Optional.ofNullable(current);
  }
}
