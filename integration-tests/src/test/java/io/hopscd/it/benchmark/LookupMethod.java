package io.hopscd.it.benchmark;

import static java.util.stream.Collectors.joining;

import io.hopscd.it.rig.TestDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.stream.Stream;

/** Plain JDBC that looks up each change's current version, updates it, and inserts the next. */
final class LookupMethod implements Method {
  private static final int WIDTH = Workload.ATTRIBUTES.size();
  private static final int PER_SOURCE = WIDTH / Workload.SOURCES.size();

  @Override
  public String label() {
    return "JDBC with a lookup for each row";
  }

  @Override
  public void prepare(TestDatabase database) {
    Method.createIndexedDimension(database);
  }

  private record Statements(
      PreparedStatement lookup,
      PreparedStatement touch,
      PreparedStatement close,
      PreparedStatement insert) {}

  @Override
  public void load(TestDatabase database, Workload.Wave wave) throws SQLException {
    String changes =
        Workload.SOURCES.stream()
            .map(source -> "SELECT '" + source + "', * FROM " + wave.table(source))
            .collect(joining(" UNION ALL ", "", " ORDER BY 2, 3"));
    long lastKey =
        Long.parseLong(database.rows("SELECT coalesce(max(sk), 0) FROM dim").get(0).get(0));
    try (Connection connection = database.connect();
        Statement reader = connection.createStatement()) {
      connection.setAutoCommit(false);
      // The planner takes a table that was empty at the start to stay so.
      reader.execute("SET enable_seqscan = off; SET jit = off");
      Statements statements =
          new Statements(
              connection.prepareStatement(
                  "SELECT "
                      + String.join(", ", Workload.ATTRIBUTES)
                      + ", sk, version FROM dim WHERE business_key = ? AND is_current"),
              connection.prepareStatement(
                  "UPDATE dim SET last_changed_ts = ?, record_source = ? WHERE sk = ?"),
              connection.prepareStatement(
                  "UPDATE dim SET to_ts = ?, is_current = false WHERE sk = ?"),
              connection.prepareStatement(
                  "INSERT INTO dim VALUES (?, ?, ?, '9999-12-31', ?, ?, ?, ?, true"
                      + ", ?".repeat(WIDTH)
                      + ")"));
      reader.setFetchSize(10_000);
      for (ResultSet change = reader.executeQuery(changes); change.next(); ) {
        apply(statements, change, ++lastKey);
      }
      connection.commit();
    }
  }

  private static void apply(Statements statements, ResultSet change, long newKey)
      throws SQLException {
    String source = change.getString(1);
    String key = change.getString(2);
    LocalDateTime time = change.getObject(3, LocalDateTime.class);
    Object[] stored = new Object[WIDTH + 2];
    statements.lookup.setString(1, key);
    try (ResultSet current = statements.lookup.executeQuery()) {
      for (int i = 0, found = current.next() ? stored.length : 0; i < found; i++) {
        stored[i] = current.getObject(i + 1);
      }
    }
    Object[] values = stored.clone();
    for (int i = 0; i < PER_SOURCE; i++) {
      values[Workload.SOURCES.indexOf(source) * PER_SOURCE + i] = change.getObject(4 + i);
    }
    if (Arrays.equals(values, stored)) {
      execute(statements.touch, Stream.of(time, source, stored[WIDTH]));
      return;
    }
    if (stored[WIDTH] != null) {
      execute(statements.close, Stream.of(time, stored[WIDTH]));
    }
    int version = stored[WIDTH] == null ? 1 : (Integer) stored[WIDTH + 1] + 1;
    execute(
        statements.insert,
        Stream.concat(
            Stream.of(newKey, key, time, time, time, source, version),
            Arrays.stream(values, 0, WIDTH)));
  }

  private static void execute(PreparedStatement statement, Stream<Object> parameters)
      throws SQLException {
    Object[] values = parameters.toArray();
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    statement.executeUpdate();
  }
}
