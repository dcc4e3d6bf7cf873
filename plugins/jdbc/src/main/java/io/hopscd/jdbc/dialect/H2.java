package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.TableName;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** H2, which joins by nested loops alone, and so needs an index on one side of each join. */
final class H2 extends StandardSql {
  H2(Session session, Function<ValueType, String> hopTypes) {
    super(session, hopTypes);
  }

  @Override
  public String typeName(ValueType type) {
    return switch (type.kind()) {
      case TEXT -> CommonTypes.varchar(type);
      case DECIMAL -> type.size() == 0 ? "DECFLOAT" : CommonTypes.decimal(type);
      case BOOLEAN -> "BOOLEAN";
      case BINARY -> "VARBINARY";
      case UUID -> "UUID";
      default -> super.typeName(type);
    };
  }

  @Override
  ValueType valueType(int jdbcType, String sqlType, int size, int digits) {
    return sqlType.equals("DECFLOAT")
        ? ValueType.decimal(0, 0)
        : super.valueType(jdbcType, sqlType, size, digits);
  }

  @Override
  public String sortTerm(Column column) {
    return column.type().kind() == Kind.TEXT
        ? "STRINGTOUTF8(" + names.quote(column.name()) + ") NULLS FIRST"
        : super.sortTerm(column);
  }

  /** Rows that a transaction deleted slow its later scans, and DROP and TRUNCATE would commit. */
  @Override
  boolean clearStage(TableName stage) {
    return false;
  }

  /**
   * An index on a temporary table would commit, or lock the catalog for all others. So such a table
   * serves only where no other can, and relies on an index of the table that it is joined to.
   */
  @Override
  TableName createStage(List<Column> columns, int keys) {
    return session.isShared() ? createTemporary(columns) : super.createStage(columns, keys);
  }

  @Override
  String stageStatement(String table, String definitions) {
    return super.stageStatement(table, definitions) + " TRANSACTIONAL";
  }

  /** MERGE alone would scan a table without an index once for each staged row. */
  @Override
  String merge(TableName table, List<Column> match, Staged staged) {
    return mergeByRowId("_ROWID_", table, match, staged);
  }
}
