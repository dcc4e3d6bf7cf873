package io.hopscd.core.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gathers items, and hands them over whenever they fill a budget. */
public final class Chunks<T> {
  private final Budget budget;
  private final Consumer<List<T>> taker;
  private List<T> items = new ArrayList<>();
  private int rows;
  private long bytes;

  /** The taker may keep the list. */
  public Chunks(Budget budget, Consumer<List<T>> taker) {
    this.budget = budget;
    this.taker = taker;
  }

  public void add(T item, int itemRows, long itemBytes) {
    items.add(item);
    rows += itemRows;
    bytes += itemBytes;
    if (budget.isSpent(rows, bytes)) {
      flush();
    }
  }

  public void flush() {
    if (!items.isEmpty()) {
      List<T> full = items;
      items = new ArrayList<>();
      rows = 0;
      bytes = 0;
      taker.accept(full);
    }
  }
}
