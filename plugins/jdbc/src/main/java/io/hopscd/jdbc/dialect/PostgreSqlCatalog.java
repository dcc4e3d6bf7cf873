package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Session;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Describes a table in one round trip, finding it along the search path as a statement would. */
final class PostgreSqlCatalog {
  /** Finds the table under the name as typed, or else as PostgreSQL folds it. */
  static final String TABLE = "COALESCE(to_regclass(?), to_regclass(?))";

  private static final String COLUMNS =
      """
      SELECT n.nspname, c.relname, a.attname, format_type(a.atttypid, -1),
        pg_get_expr(d.adbin, d.adrelid), a.attidentity <> '' OR a.attgenerated <> '',
        COALESCE(o.collisdeterministic, true) AND COALESCE(b.typname, t.typname) <> 'citext',
        COALESCE(b.typname, t.typname),
        CASE WHEN b.oid IS NULL THEN a.atttypmod ELSE t.typtypmod END
      FROM pg_class c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
      JOIN pg_type t ON t.oid = a.atttypid
      LEFT JOIN pg_type b ON b.oid = t.typbasetype
      LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum
      LEFT JOIN pg_collation o ON o.oid = a.attcollation
      WHERE c.oid IN (%s)
      ORDER BY a.attnum
      """;

  /** The length of a type modifier's header. */
  private static final int HEADER = 4;

  private PostgreSqlCatalog() {}

  static List<String> spellings(Names names, TableName table) {
    return List.of(names.quote(table), names.quote(names.fold(table)));
  }

  /** The tables' names must differ in more than their case. */
  static Map<TableName, Optional<Table>> describe(
      Session session, Names names, List<TableName> tables) {
    List<CatalogRow> rows =
        session.list(
            COLUMNS.formatted(String.join(", ", Collections.nCopies(tables.size(), TABLE))),
            tables.stream().flatMap(table -> spellings(names, table).stream()).toList(),
            row -> CatalogRow.read(row, type(row.getString(8), row.getInt(9))));
    Map<TableName, Optional<Table>> found = new HashMap<>();
    for (TableName table : tables) {
      found.put(
          table,
          CatalogRow.table(
              rows.stream()
                  .filter(
                      row ->
                          tables.size() == 1 || row.table().name().equalsIgnoreCase(table.name()))
                  .toList()));
    }
    return found;
  }

  private static ValueType type(String name, int modifier) {
    int size = Math.max(0, modifier - HEADER);
    Grain grain = modifier < 0 ? Grain.MICROSECOND : Grain.ofFractionDigits(modifier);
    return switch (name) {
      case "varchar" -> ValueType.of(Kind.TEXT, size);
      case "bpchar" -> ValueType.paddedText(size);
      case "int2" -> ValueType.of(Kind.INTEGER, 16);
      case "int4" -> ValueType.INTEGER;
      case "int8" -> ValueType.BIGINT;
      // The scale is the low eleven bits, signed.
      case "numeric" -> ValueType.decimal(size >> 16, size << 21 >> 21);
      case "float4" -> ValueType.of(Kind.FLOAT, 32);
      case "float8" -> ValueType.of(Kind.FLOAT, 64);
      case "bool" -> ValueType.BOOLEAN;
      case "date" -> ValueType.time(Grain.DAY, false);
      case "timestamp" -> ValueType.time(grain, false);
      case "timestamptz" -> ValueType.time(grain, true);
      case "bytea" -> ValueType.of(Kind.BINARY, 0);
      case "uuid" -> ValueType.of(Kind.UUID, 0);
      default -> ValueType.TEXT;
    };
  }
}
