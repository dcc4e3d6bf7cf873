package io.hopscd.timeline.spill;

import io.hopscd.timeline.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stable sort of any number of rows, in bounded memory. */
public final class ExternalSort implements AutoCloseable {
  private final Comparator<@Nullable Object[]> order;
  private final Budget budget;
  private final RowFile file = new RowFile();
  private final List<@Nullable Object[]> held = new ArrayList<>();
  private final List<Long> runStarts = new ArrayList<>();
  private @Nullable Object @Nullable [] lastSpilled;
  private long heldBytes;

  public ExternalSort(Comparator<@Nullable Object[]> order, Budget budget) {
    this.order = order;
    this.budget = budget;
  }

  public void add(@Nullable Object[] row) {
    held.add(row);
    heldBytes += Values.bytes(row);
    if (budget.isSpent(held.size(), heldBytes)) {
      spill();
    }
  }

  private void spill() {
    held.sort(order);
    // Input that is sorted already stays one run, and needs no merge.
    if (lastSpilled == null || order.compare(lastSpilled, held.get(0)) > 0) {
      runStarts.add(file.mark());
    }
    held.forEach(file::write);
    lastSpilled = held.get(held.size() - 1);
    held.clear();
    heldBytes = 0;
  }

  /** Call once, after the last row was added. */
  public RowSource sorted() {
    held.sort(order);
    runStarts.add(file.mark());
    List<RowSource> runs = new ArrayList<>();
    for (int i = 1; i < runStarts.size(); i++) {
      runs.add(file.read(runStarts.get(i - 1), runStarts.get(i)));
    }
    runs.add(RowSource.of(held));
    return new SortedMerge(runs, order);
  }

  @Override
  public void close() {
    file.close();
  }
}
