package io.hopscd.store.dialect;

import io.hopscd.store.sql.Session;
import io.hopscd.timeline.value.ValueType;
import java.util.function.Function;

/** Any database that has no dialect of its own: JDBC batches, MERGE and Hop's column types. */
final class StandardSql extends Dialect {
  private final Function<ValueType, String> typeNames;

  StandardSql(Session session, Function<ValueType, String> typeNames) {
    super(session);
    this.typeNames = typeNames;
  }

  @Override
  public String typeName(ValueType type) {
    return typeNames.apply(type);
  }
}
