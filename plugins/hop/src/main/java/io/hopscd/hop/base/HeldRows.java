package io.hopscd.hop.base;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.rows.RowQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Output that waits, on disk if need be, so that a full hop cannot block its transform. */
final class HeldRows implements AutoCloseable {
  private final List<Consumer<@Nullable Object[]>> destinations = new ArrayList<>();

  /** Each row ends with the number of its destination. */
  private final RowQueue rows = new RowQueue();

  /** A load sends rows from two threads. */
  synchronized void add(Consumer<@Nullable Object[]> destination, @Nullable Object[] row) {
    if (!destinations.contains(destination)) {
      destinations.add(destination);
    }
    @Nullable Object[] addressed = Arrays.copyOf(row, row.length + 1);
    addressed[row.length] = (long) destinations.indexOf(destination);
    rows.add(addressed);
  }

  synchronized void release() {
    for (@Nullable Object[] row = rows.poll(); row != null; row = rows.poll()) {
      int destination = ((Long) requireNonNull(row[row.length - 1])).intValue();
      row[row.length - 1] = null;
      destinations.get(destination).accept(row);
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
