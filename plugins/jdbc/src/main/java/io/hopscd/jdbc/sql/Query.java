package io.hopscd.jdbc.sql;

import java.util.List;

/** SQL with the values of its question marks. */
public record Query(String sql, List<?> parameters) {
  public static Query of(String sql) {
    return new Query(sql, List.of());
  }
}
