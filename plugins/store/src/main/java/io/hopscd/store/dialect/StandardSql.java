package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Session;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Any database that has no dialect of its own: JDBC batches, MERGE and Hop's column types. */
class StandardSql extends Dialect {
  /** Hop's types for text of any length range from 255 bytes to one that cannot be compared. */
  private static final ValueType ROOMY_TEXT = ValueType.of(Kind.TEXT, 2000);

  private final Function<ValueType, String> hopTypes;
  private final List<TableName> ordinaryStages = new ArrayList<>();

  StandardSql(Session session, Function<ValueType, String> hopTypes) {
    super(session);
    this.hopTypes = hopTypes;
  }

  /** Hop has no type for days or instants, and its decimals may be floats or have another scale. */
  @Override
  public String typeName(ValueType type) {
    return switch (type.kind()) {
      case TEXT -> hopTypes.apply(type.size() == 0 ? ROOMY_TEXT : type);
      case UUID -> hopTypes.apply(CommonTypes.UUID_TEXT);
      case DECIMAL -> CommonTypes.boundedDecimal(type);
      case FLOAT -> CommonTypes.floating(type);
      case TIME ->
          type.zoned() || type.grain().equals(Grain.DAY)
              ? CommonTypes.time(type)
              : hopTypes.apply(type);
      case INTEGER, BOOLEAN, BINARY -> hopTypes.apply(type);
    };
  }

  /** Where even a temporary table would commit the load, a second connection makes a plain one. */
  @Override
  TableName createStage(List<Column> columns, int keys) {
    if (!definitionsCommit) {
      return super.createStage(columns, keys);
    }
    if (session.isShared()) {
      throw new HistoryException(
          "This database cannot stage rows without a commit, or drop them before the run's commit."
              + " Use a run configuration that is not transactional.");
    }
    TableName stage = stageName();
    List<String> statements = createTable(stage, columns, List.of(), columns.subList(0, keys));
    define(statements.get(0));
    ordinaryStages.add(stage);
    statements.stream().skip(1).forEach(this::define);
    return stage;
  }

  @Override
  public void cleanUp() {
    ordinaryStages.forEach(stage -> define("DROP TABLE " + names.quote(stage)));
  }
}
