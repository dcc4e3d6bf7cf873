package io.hopscd.store.sql;

import io.hopscd.timeline.spill.RowSource;

/** The rows of a query, read as they are needed. */
public interface Cursor extends RowSource, AutoCloseable {
  @Override
  void close();
}
