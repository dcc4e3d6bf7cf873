package io.hopscd.store.dialect;

import static java.util.Objects.requireNonNull;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Session;
import io.hopscd.store.sql.StoreException;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.ValueType;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A lock for databases without named locks: an uncommitted update of the table's own row here. */
final class LockTable {
  private static final String NAME = "hop_scd_lock";

  private final Dialect dialect;
  private final Session session;

  LockTable(Dialect dialect) {
    this.dialect = dialect;
    session = dialect.session;
  }

  boolean tryLock(TableName table) {
    TableName locks = dialect.names.fold(table.sibling(NAME));
    String name = table.name().toLowerCase(Locale.ROOT);
    Column key = dialect.column("table_name", ValueType.of(Kind.TEXT, 190));
    Column turn = dialect.column("turn", ValueType.BIGINT);
    String quotedTurn = dialect.names.quote(turn.name());
    String take =
        "UPDATE %s SET %s = 1 - %s WHERE %s = ?"
            .formatted(
                dialect.names.quote(locks),
                quotedTurn,
                quotedTurn,
                dialect.names.quote(key.name()));
    try {
      if (dialect.describe(locks).isEmpty()) {
        session.execute(
            "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
                .formatted(
                    dialect.names.quote(locks),
                    dialect.names.definitions(List.of(key, turn)),
                    dialect.names.list(List.of(key))));
        session.commit();
      }
      while (session.execute(take, List.of(name)) == 0) {
        List<@Nullable Object[]> row = Collections.singletonList(new Object[] {name, 0L});
        new BatchInsert(dialect).insert(locks, List.of(key, turn), row);
        session.commit();
      }
      return true;
    } catch (StoreException e) {
      if (session.isShared()
          || !dialect.isContention((SQLException) requireNonNull(e.getCause()))) {
        throw e;
      }
      session.rollBack();
      return false;
    }
  }
}
