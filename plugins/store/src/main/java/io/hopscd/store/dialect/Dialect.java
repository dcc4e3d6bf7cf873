package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.ColumnTypes;
import io.hopscd.store.sql.Cursor;
import io.hopscd.store.sql.JdbcCursor;
import io.hopscd.store.sql.JdbcValues;
import io.hopscd.store.sql.Query;
import io.hopscd.store.sql.Session;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.value.ValueType;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One database's way with one connection. The methods' own bodies are standard SQL. */
public abstract class Dialect {
  private static final JdbcValues STANDARD_VALUES = new JdbcValues();

  final Session session;
  final Names names;

  /** Staging tables by their columns, so that each is made once. */
  private final Map<List<String>, TableName> stages = new HashMap<>();

  Dialect(Session session) {
    this.session = session;
    names = session.call("Asking how names are quoted", c -> new Names(c.getMetaData()));
  }

  public final Session session() {
    return session;
  }

  public final Names names() {
    return names;
  }

  public JdbcValues values() {
    return STANDARD_VALUES;
  }

  /** The parameter for text that a user typed, which may stand for a number or a time. */
  public Object typedByUser(String text) {
    return text;
  }

  /** The type of a new column. */
  public abstract String typeName(ValueType type);

  ValueType valueType(int jdbcType, String sqlType, int size, int digits) {
    return ColumnTypes.of(jdbcType, sqlType, size, digits);
  }

  /** The longest name of a table or column, in bytes. */
  public int longestName() {
    return 128;
  }

  public Optional<Table> describe(TableName table) {
    return new JdbcCatalog(this).describe(table);
  }

  public List<Column> describe(Query query) {
    return new JdbcCatalog(this).describe(query);
  }

  /**
   * Takes the table's lock until the transaction ends, or returns false while another load has it.
   * It is the first thing that a transaction does.
   */
  public boolean tryLock(TableName table) {
    return new LockTable(this).tryLock(table);
  }

  /** Whether the error says only that another transaction was in the way. */
  boolean isContention(SQLException error) {
    return error instanceof SQLTransientException;
  }

  /** An ORDER BY term for code point order with NULL first. */
  public String sortTerm(Column column) {
    return names.quote(column.name()) + " NULLS FIRST";
  }

  /** Runs a query whose result may be far larger than the memory. */
  public Cursor stream(Query query, List<Column> columns) {
    return JdbcCursor.open(session, query, columns, values());
  }

  public void append(TableName table, List<Column> columns, List<@Nullable Object[]> rows) {
    new BatchInsert(this).insert(table, columns, rows);
  }

  public Staged stage(List<Column> columns, List<@Nullable Object[]> rows) {
    List<Column> staged = new ArrayList<>();
    for (Column column : columns) {
      staged.add(column("c" + staged.size(), column.type()));
    }
    TableName stage = emptyStage(staged);
    append(stage, staged, rows);
    List<String> values = staged.stream().map(c -> "s." + names.quote(c.name())).toList();
    return new Staged(names.quote(stage) + " s", values, List.of());
  }

  final TableName emptyStage(List<Column> columns) {
    List<String> shape = columns.stream().map(Column::sqlType).toList();
    TableName stage = stages.get(shape);
    if (stage != null) {
      session.execute("DELETE FROM " + names.quote(stage));
      return stage;
    }
    stage = names.fold(new TableName(null, Names.temporary()));
    session.execute(createStage(names.quote(stage), names.definitions(columns)));
    stages.put(shape, stage);
    return stage;
  }

  String createStage(String table, String definitions) {
    return "CREATE LOCAL TEMPORARY TABLE " + table + " (" + definitions + ")";
  }

  /**
   * An UPDATE of table t from the staged rows s, whose values are those of {@code match} and then
   * those of {@code set}.
   */
  public String update(TableName table, List<Column> match, List<Column> set, Staged staged) {
    return "MERGE INTO %s t USING %s ON (%s) WHEN MATCHED THEN UPDATE SET %s"
        .formatted(
            names.quote(table),
            staged.relation(),
            matching(match, staged),
            setting(match, set, staged));
  }

  /** The same as UPDATE ... FROM, for the databases that have it. */
  final String updateFrom(TableName table, List<Column> match, List<Column> set, Staged staged) {
    return "UPDATE %s AS t SET %s FROM %s WHERE %s"
        .formatted(
            names.quote(table),
            setting(match, set, staged),
            staged.relation(),
            matching(match, staged));
  }

  public String delete(TableName table, List<Column> match, Staged staged) {
    String name = names.quote(table);
    return "DELETE FROM %s WHERE EXISTS (SELECT 1 FROM %s WHERE %s)"
        .formatted(
            name, staged.relation(), names.pairs(name + ".", match, staged.values(), " AND "));
  }

  /** The condition that joins table t to the first staged values. */
  public final String matching(List<Column> match, Staged staged) {
    return names.pairs("t.", match, staged.values(), " AND ");
  }

  final String setting(List<Column> match, List<Column> set, Staged staged) {
    return names.pairs(
        "", set, staged.values().subList(match.size(), staged.values().size()), ", ");
  }

  /** Whether a new table can get its indexes after its rows, which is far quicker. */
  public boolean indexesLast() {
    return false;
  }

  public String createIndex(TableName table, List<Column> columns) {
    return "CREATE INDEX %s ON %s (%s)"
        .formatted(
            names.quote(names.fold(Names.temporary() + "_ix")),
            names.quote(table),
            names.list(columns));
  }

  /** A key column that the database numbers. Adds to {@code before} what must exist first. */
  public String identityType(TableName table, List<String> before) {
    return typeName(ValueType.BIGINT) + " GENERATED BY DEFAULT AS IDENTITY";
  }

  public String createSequence(TableName sequence) {
    return "CREATE SEQUENCE IF NOT EXISTS " + names.quote(sequence);
  }

  /** A query for the next {@code count} values of a sequence. */
  public Query nextValues(TableName sequence, int count) {
    List<@Nullable Object[]> rows = Collections.nCopies(count, new Object[] {0L});
    Staged staged = stage(List.of(column("n", ValueType.BIGINT)), rows);
    return new Query(
        "SELECT " + nextValue(sequence) + " FROM " + staged.relation(), staged.parameters());
  }

  String nextValue(TableName sequence) {
    return "NEXT VALUE FOR " + names.quote(sequence);
  }

  /** A column yet to be created. */
  public final Column column(String name, ValueType type) {
    return new Column(names.fold(name), type, typeName(type), ColumnTypes.jdbcType(type), false);
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
