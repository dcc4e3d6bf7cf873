package io.hopscd.core.rows;

import org.jspecify.annotations.Nullable;

/** A first-in, first-out queue of rows that lives on disk. */
public final class RowQueue implements AutoCloseable {
  private final RowFile file = new RowFile();
  private RowSource head = () -> null;
  private long headEnd;
  private long size;

  public void add(@Nullable Object[] row) {
    file.write(row);
    size++;
  }

  public @Nullable Object @Nullable [] poll() {
    if (size == 0) {
      return null;
    }
    size--;
    @Nullable Object[] row = head.next();
    if (row != null) {
      return row;
    }
    long from = headEnd;
    headEnd = file.mark();
    head = file.read(from, headEnd);
    return head.next();
  }

  @Override
  public void close() {
    file.close();
  }
}
