package io.hopscd.jdbc.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.Ledger;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.rows.Budget;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Cursor;
import io.hopscd.jdbc.sql.JdbcCursor;
import io.hopscd.jdbc.sql.JdbcValues;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one key with plain queries. A load stages its keys in a temporary table; this creates
 * nothing, so it serves a user who may only read.
 */
public final class KeyRecordsReader {
  /** The most that is kept of a key's rows, and of its journal. */
  public static final Budget LIMIT = new Budget(20_000, 128L << 20);

  private final Store store;
  private final Budget limit;
  private final Table table;
  private final Dimension dimension;
  private final @Nullable Table journal;
  private final Ledger ledger;

  public KeyRecordsReader(Store store, TableName name, Definition definition, Budget limit) {
    this.store = store;
    this.limit = limit;
    table = store.require(name);
    DefinedTable defined = new DefinedTable(store, name, definition);
    if (defined.hasJournal()) {
      // A history that waits for a rebuild can still be looked at.
      StoredDimension stored =
          StoredDimension.open(
              store, DimensionSpec.alone(name, definition), List.of(), Purpose.REBUILD, false);
      dimension = stored.dimension();
      journal = stored.tables().journal.table().actual().orElseThrow();
      ledger = stored.ledger();
    } else {
      dimension = defined.dimension();
      journal = null;
      ledger = Ledger.EMPTY;
    }
  }

  /** Takes the key as a user types it: one text for each key column. */
  public KeyRecords read(List<String> typed) {
    Layout layout = dimension.layout();
    @Nullable Object[] key = new Object[layout.keys().length];
    Arrays.setAll(key, i -> parse(layout.fields().get(i), typed.get(i)));
    String start = layout.field(layout.has(Role.START) ? Role.START : Role.KEY).name();
    List<@Nullable Object[]> versions = new ArrayList<>();
    List<@Nullable Object[]> entries = new ArrayList<>();
    boolean complete = readLatest(table, layout.fields(), start, key, versions);
    if (journal != null) {
      complete &= readLatest(journal, dimension.entryFields(), Entries.TIME_COLUMN, key, entries);
    }
    return new KeyRecords(dimension, key, versions, entries, ledger, journal != null, complete);
  }

  /** Numbers and times are read in full first, so that 1.5 is refused and does not find key 2. */
  private static Object parse(Field column, String text) {
    Kind kind = column.type().kind();
    try {
      Object exact =
          switch (kind) {
            case INTEGER, DECIMAL -> ValueType.of(Kind.DECIMAL, 0).conform(text);
            case TIME -> Times.parse(text);
            case BINARY -> HexFormat.of().parseHex(text.strip());
            default -> text;
          };
      Object stored = column.type().conform(exact);
      if (stored == null || (!(exact instanceof String) && !Values.same(exact, stored))) {
        throw new HistoryException("The column cannot hold " + Values.show(text) + ".");
      }
      return stored;
    } catch (HistoryException | IllegalArgumentException e) {
      String problem =
          e instanceof HistoryException ? e.getMessage() : "Bytes are typed as hexadecimal digits.";
      throw new HistoryException(
          "Key column %s: %s Correct the key.".formatted(column.name(), problem), e);
    }
  }

  /** Tells whether all of the key's rows were within the limit. */
  private boolean readLatest(
      Table from,
      List<Field> fields,
      String time,
      @Nullable Object[] key,
      List<@Nullable Object[]> rows) {
    Names names = store.dialect().names();
    JdbcValues values = store.dialect().values();
    // A journal of format 1 lacks the last columns.
    List<String> wanted = new ArrayList<>(Field.names(fields));
    while (from.equals(journal) && from.find(wanted.get(wanted.size() - 1)).isEmpty()) {
      wanted.remove(wanted.size() - 1);
    }
    List<Column> columns = wanted.stream().map(from::require).toList();
    List<Object> parameters = new ArrayList<>();
    for (int i = 0; i < key.length; i++) {
      parameters.add(parameter(requireNonNull(key[i]), columns.get(i)));
    }
    String sql =
        "SELECT %s FROM %s WHERE %s ORDER BY %s DESC"
            .formatted(
                names.list(columns),
                names.quote(from.name()),
                names.pairs(
                    "",
                    columns.subList(0, key.length),
                    Collections.nCopies(key.length, "?"),
                    " AND "),
                names.quote(from.require(time).name()));
    long bytes = 0;
    try (Cursor found =
        JdbcCursor.open(store.session(), new Query(sql, parameters), columns, values)) {
      for (@Nullable Object[] row = found.next(); row != null; row = found.next()) {
        if (limit.isSpent(rows.size(), bytes)) {
          return false;
        }
        rows.add(Arrays.copyOf(row, fields.size()));
        bytes += Values.bytes(row);
      }
    }
    return true;
  }

  /** PostgreSQL compares no UUID or enum with a parameter that is bound as text. */
  private Object parameter(Object value, Column column) {
    return value instanceof String text
        ? store.dialect().typedByUser(text)
        : store.dialect().values().parameter(value, column.type());
  }
}
