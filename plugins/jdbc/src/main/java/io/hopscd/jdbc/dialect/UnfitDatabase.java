package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.timeline.HistoryException;
import java.util.function.Function;

/** A database that is known not to keep a history. It can be read, in standard SQL. */
final class UnfitDatabase extends StandardSql {
  private final String why;

  /** {@code why} is a sentence without its full stop. */
  UnfitDatabase(Session session, Function<ValueType, String> hopTypes, String why) {
    super(session, hopTypes);
    this.why = why;
  }

  @Override
  boolean takeLock(TableName table) {
    throw new HistoryException(
        why
            + ", so Hop SCD only reads from it. Nothing was loaded. Keep the table in another database, and copy it from there.");
  }
}
