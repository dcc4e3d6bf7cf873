package io.hopscd.jdbc.sql;

import io.hopscd.core.rows.RowSource;

/** The rows of a query, read as they are needed. */
public interface Cursor extends RowSource, AutoCloseable {
  @Override
  void close();
}
