package io.hopscd.jdbc.dialect;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.value.ColumnRule;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.jdbc.rule.TimeOfDay;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.sql.UntypedText;
import io.hopscd.timeline.HistoryException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL: COPY for new rows and an advisory lock. Rows are staged as bound arrays, which costs
 * no round trip and no temporary table.
 */
final class PostgreSql extends Dialect {
  private static final String LOCK =
      """
      SELECT current_setting('transaction_isolation'), pg_try_advisory_xact_lock(
        hashtext('hop-scd'),
        hashtext(lower(COALESCE(
          (SELECT n.nspname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.oid = %s),
          NULLIF(?, ''), current_schema(), '') || '.' || ?))),
        current_setting('hop_scd.in_transaction', true) = 'on'
      """
          .formatted(PostgreSqlCatalog.TABLE);

  /** COPY takes two round trips, and an INSERT one. */
  private static final int FEWEST_COPIED = 4;

  private final PostgreSqlCatalog catalog;

  PostgreSql(Session session) {
    super(session);
    catalog =
        new PostgreSqlCatalog(
            session, names, session.call("Asking for the encoding", PostgreSql::encoding));
    if (!session.isShared()) {
      session.call("Turning prepared statements off", PostgreSql::prepareNothing);
    }
    changeSettings(this::limitLockWaits);
  }

  /**
   * Behind a pooler, the next transaction may be on a server connection that lacks the statement.
   */
  private static Connection prepareNothing(Connection connection) throws SQLException {
    Object driver = DriverCalls.unwrap(connection, PostgreSqlCopy.CONNECTION);
    DriverCalls.invoke(DriverCalls.method(driver, "setPrepareThreshold", int.class), driver, 0);
    return connection;
  }

  /**
   * For this transaction only, and without a query, which would fix its isolation level. A shorter
   * limit stays. The second setting shows later whether the transaction has lasted.
   */
  private String limitLockWaits() {
    int limit = session.lockPolicy().millis();
    String before =
        session.prepare(
            "SHOW lock_timeout; SET LOCAL lock_timeout = "
                + limit
                + "; SET LOCAL hop_scd.in_transaction = 'on'",
            List.of(),
            statement -> {
              try (statement) {
                statement.execute();
                ResultSet shown = statement.getResultSet();
                shown.next();
                return shown.getString(1);
              }
            });
    String undo = "SET LOCAL lock_timeout = " + literal(before);
    if (!before.equals("0") && millis(before) < limit) {
      session.execute(undo);
    }
    return undo;
  }

  /** Reads a setting such as 500ms or 2min. */
  private static long millis(String setting) {
    String unit = setting.replaceAll("\\d", "");
    return Long.parseLong(setting.replace(unit, ""))
        * switch (unit) {
          case "d" -> 86_400_000;
          case "h" -> 3_600_000;
          case "min" -> 60_000;
          case "s" -> 1000;
          default -> 1;
        };
  }

  @Override
  boolean isLockTimeout(SQLException error) {
    return "55P03".equals(error.getSQLState());
  }

  /** The driver knows it without a round trip. */
  private static String encoding(Connection connection) throws SQLException {
    Object driver = DriverCalls.unwrap(connection, PostgreSqlCopy.CONNECTION);
    return String.valueOf(
        DriverCalls.invoke(
            DriverCalls.method(driver, "getParameterStatus", String.class),
            driver,
            "server_encoding"));
  }

  @Override
  ColumnRule rule(ValueType type) {
    return catalog.rule(type);
  }

  /** Once a statement has run a few times, the driver would cut a time of day to milliseconds. */
  @Override
  public String selected(Column column, String expression) {
    return column.type().rule() instanceof TimeOfDay
        ? "CAST(" + expression + " AS TEXT)"
        : expression;
  }

  @Override
  public String typeName(ValueType type) {
    String size = type.size() == 0 ? "" : "(" + type.size() + ")";
    return switch (type.kind()) {
      case TEXT -> type.size() == 0 ? "TEXT" : (type.padded() ? "CHAR" : "VARCHAR") + size;
      case INTEGER -> CommonTypes.integer(type);
      case DECIMAL -> type.size() == 0 ? "NUMERIC" : CommonTypes.decimal(type);
      case FLOAT -> CommonTypes.floating(type);
      case BOOLEAN -> "BOOLEAN";
      case BINARY -> "BYTEA";
      case UUID -> "UUID";
      case TIME -> CommonTypes.time(type);
    };
  }

  @Override
  ValueType valueType(int jdbcType, String sqlType, int size, int digits) {
    return switch (sqlType) {
      case "timestamptz" -> super.valueType(Types.TIMESTAMP_WITH_TIMEZONE, sqlType, size, digits);
      case "bit", "money" -> ValueType.TEXT;
      default -> super.valueType(jdbcType, sqlType, size, digits);
    };
  }

  @Override
  public Object typedByUser(String text) {
    return new UntypedText(text);
  }

  @Override
  public boolean closesCleanly() {
    return true;
  }

  @Override
  public boolean servesManyLoads() {
    return true;
  }

  @Override
  public int longestName() {
    return 63;
  }

  @Override
  public Optional<Table> describe(TableName table) {
    return requireNonNull(describeAll(List.of(table)).get(table));
  }

  @Override
  public Map<TableName, Optional<Table>> describeAll(List<TableName> tables) {
    return catalog.describe(tables);
  }

  @Override
  boolean takeLock(TableName table) {
    LockAnswer answer = askForLock(table);
    if (!answer.inTransaction()) {
      // Either our settings ended with an earlier transaction, or each statement is one.
      limitLockWaits();
      answer = askForLock(table);
    }
    if (!answer.inTransaction()) {
      throw noTransactions();
    }
    if (answer.isolation().startsWith("read ")) {
      return answer.taken();
    }
    // A stricter level would go on showing the table as it was before we got the lock.
    if (session.isShared()) {
      throw new HistoryException(
          "A transactional run needs the isolation level READ COMMITTED, but the connection has "
              + answer.isolation()
              + ". Set the level in the connection's SQL to run after connecting.");
    }
    session.rollBack();
    session.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    return takeLock(table);
  }

  private record LockAnswer(String isolation, boolean taken, boolean inTransaction) {}

  private LockAnswer askForLock(TableName table) {
    List<String> parameters = new ArrayList<>(PostgreSqlCatalog.spellings(names, table));
    parameters.addAll(schemaAndName(table));
    return session
        .list(
            LOCK,
            parameters,
            row -> new LockAnswer(row.getString(1), row.getBoolean(2), row.getBoolean(3)))
        .get(0);
  }

  @Override
  public String sortTerm(Column column) {
    return column.type().kind() == Kind.TEXT
        ? "CAST(" + names.quote(column.name()) + " AS TEXT) COLLATE \"C\" NULLS FIRST"
        : super.sortTerm(column);
  }

  @Override
  public void append(TableName table, List<Column> columns, List<@Nullable Object[]> rows) {
    if (rows.size() < FEWEST_COPIED
        || !catalog.takesCopy(table)
        || !columns.stream().allMatch(PostgreSqlBinary::canWrite)) {
      insertStaged(table, columns, rows);
      return;
    }
    String copy =
        "COPY %s (%s) FROM STDIN (FORMAT binary)"
            .formatted(names.quote(table), names.list(columns));
    session.call("Writing to table " + table, c -> PostgreSqlCopy.send(c, copy, columns, rows));
  }

  @Override
  public Staged stage(List<Column> columns, int keys, List<@Nullable Object[]> rows) {
    List<Object> arrays = new ArrayList<>();
    List<String> aliases = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      @Nullable String[] texts = texts(rows, i, column.type());
      arrays.add(session.call("Staging rows", c -> c.createArrayOf("text", texts)));
      aliases.add("c" + i);
      // A cast to a type with a length would cut a long value short, where a write refuses it.
      values.add(
          "CAST(s.c%d AS %s)".formatted(i, column.sqlType().replaceAll("\\([\\d,]+\\)", "")));
    }
    // In a subquery an array's length is hidden. The planner then expects few rows, and uses an
    // index where there is one; else it would scan the whole table for each chunk.
    String marks = String.join(", ", Collections.nCopies(columns.size(), "(SELECT ?)"));
    return new Staged(
        "unnest(" + marks + ") s(" + String.join(", ", aliases) + ")", values, arrays);
  }

  private static @Nullable String[] texts(
      List<@Nullable Object[]> rows, int place, ValueType type) {
    @Nullable String[] texts = new String[rows.size()];
    for (int i = 0; i < texts.length; i++) {
      Object value = rows.get(i)[place];
      if (value != null) {
        texts[i] = value instanceof byte[] ? "\\x" + Values.text(value) : SqlText.of(value, type);
      }
    }
    return texts;
  }

  @Override
  public String update(TableName table, List<Column> match, List<Column> set, Staged staged) {
    return updateFrom(table, match, set, staged);
  }

  @Override
  public String delete(TableName table, List<Column> match, Staged staged) {
    return deleteWhereExists(table, match, staged);
  }

  /** COPY takes a value for any identity column, and so must this. */
  @Override
  String insertOption() {
    return " OVERRIDING SYSTEM VALUE";
  }

  @Override
  public boolean indexesLast() {
    return true;
  }

  /** A row whose new state fits in its page needs no new entry in any index. */
  @Override
  public List<String> leaveRoomForUpdates(TableName table) {
    return List.of("ALTER TABLE " + names.quote(table) + " SET (fillfactor = 90)");
  }

  @Override
  public Column searchable(Column column) {
    return column.type().kind() == Kind.TEXT
        ? column.declaredAs(column.sqlType() + " COLLATE \"C\"")
        : column;
  }

  @Override
  public String createIndex(TableName table, List<Column> columns) {
    return "CREATE INDEX ON %s (%s)".formatted(names.quote(table), names.list(columns));
  }

  @Override
  String nextValue(TableName sequence) {
    return "nextval(" + literal(names.quote(sequence)) + ")";
  }
}
