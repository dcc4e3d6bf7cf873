package io.hopscd.core.rows;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted sources into one. Of equal rows, those of the earlier source come first. */
public final class SortedMerge implements RowSource {
  private final PriorityQueue<Head> heads;
  private final Comparator<Head> order;

  /** The source of the row that was handed out last. It is read again only when needed. */
  private @Nullable Head taken;

  private static final class Head {
    private final RowSource source;
    private final int rank;
    private @Nullable Object[] row;

    private Head(RowSource source, int rank, @Nullable Object[] row) {
      this.source = source;
      this.rank = rank;
      this.row = row;
    }
  }

  public SortedMerge(List<? extends RowSource> sources, Comparator<@Nullable Object[]> rowOrder) {
    order =
        (left, right) -> {
          int byRow = rowOrder.compare(left.row, right.row);
          return byRow != 0 ? byRow : left.rank - right.rank;
        };
    heads = new PriorityQueue<>(order);
    for (int i = 0; i < sources.size(); i++) {
      @Nullable Object[] first = sources.get(i).next();
      if (first != null) {
        heads.add(new Head(sources.get(i), i, first));
      }
    }
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    @Nullable Object[] row = taken == null ? null : taken.source.next();
    if (taken != null && row != null) {
      taken.row = row;
      if (heads.isEmpty() || order.compare(taken, heads.peek()) < 0) {
        return row;
      }
      heads.add(taken);
    }
    taken = heads.poll();
    return taken == null ? null : taken.row;
  }
}
