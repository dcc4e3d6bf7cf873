package io.hopscd.jdbc.browse;

import io.hopscd.jdbc.dialect.Dialect;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.table.Store;
import java.util.List;
import java.util.stream.Collectors;

/** A part of a WHERE clause, with the values that it binds. */
record Condition(String sql, List<Object> parameters) {
  /** The table has the alias {@code t}. */
  static Condition equal(Store store, Column column, Object value) {
    Dialect dialect = store.dialect();
    // PostgreSQL compares no UUID or enum with a parameter that is bound as text.
    Object parameter =
        value instanceof String text
            ? dialect.typedByUser(text)
            : dialect.values().parameter(value, column.type());
    return new Condition("t." + dialect.names().quote(column.name()) + " = ?", List.of(parameter));
  }

  /** Letter case does not count. CONCAT makes text of an enum or a UUID, on every database. */
  static Condition contains(Store store, Column column, String text) {
    // A bracket is a wildcard on SQL Server, and cannot be escaped elsewhere.
    String pattern = text.replaceAll("[!%_]", "!$0").replace('[', '_');
    return new Condition(
        "LOWER(CONCAT(t.%s, '')) LIKE LOWER(?) ESCAPE '!'"
            .formatted(store.dialect().names().quote(column.name())),
        List.of("%" + pattern + "%"));
  }

  static Condition join(String operator, List<Condition> parts) {
    return new Condition(
        parts.stream()
            .map(Condition::sql)
            .collect(Collectors.joining(" " + operator + " ", "(", ")")),
        parts.stream().flatMap(part -> part.parameters.stream()).toList());
  }
}
