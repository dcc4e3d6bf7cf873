package io.hopscd.jdbc.table;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.rows.Budget;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.RowSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows that were read for a list of keys. What does not fit in memory waits on disk. */
public final class KeyedRows implements AutoCloseable {
  private final ExternalSort sort;
  private final RowSource sorted;
  private @Nullable Object @Nullable [] ahead;

  private KeyedRows(ExternalSort sort) {
    this.sort = sort;
    sorted = sort.sorted();
    ahead = sorted.next();
  }

  /** Collects what {@code reading} hands over: rows that end with their key's position. */
  public static KeyedRows of(Consumer<Consumer<@Nullable Object[]>> reading) {
    ExternalSort sort =
        new ExternalSort(
            Comparator.comparingInt(KeyedRows::position), Budget.of(Integer.MAX_VALUE));
    try {
      reading.accept(sort::add);
      return new KeyedRows(sort);
    } catch (RuntimeException e) {
      sort.close();
      throw e;
    }
  }

  public static KeyedRows none() {
    return of(rows -> {});
  }

  public static int position(@Nullable Object[] row) {
    return ((Long) requireNonNull(row[row.length - 1])).intValue();
  }

  /** The rows of one key. Ask for every position, in ascending order. */
  public List<@Nullable Object[]> take(int position) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    while (ahead != null && position(ahead) == position) {
      rows.add(ahead);
      ahead = sorted.next();
    }
    return rows;
  }

  @Override
  public void close() {
    sort.close();
  }
}
