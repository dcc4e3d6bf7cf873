package io.hopscd.transforms.merge;

import static java.util.Objects.requireNonNull;

import io.hopscd.timeline.recipe.OrderCheck;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.timeline.spill.SortedMerge;
import io.hopscd.timeline.value.TextOrder;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Lane;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.Reshape;
import io.hopscd.transforms.core.ScdTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/** Runs the merge. It holds one row of each input. */
final class SortedSchemaMerge extends ScdTransform<SortedSchemaMergeMeta> {
  SortedSchemaMerge(Placement at, SortedSchemaMergeMeta meta) {
    super(at, meta);
  }

  @Override
  protected void work() {
    Context context = context();
    Map<TransformMeta, List<Lane>> lanes =
        inputs().lanes().stream().collect(Collectors.groupingBy(Lane::origin));
    IRowMeta output =
        meta.merged(context, input -> requireNonNull(lanes.get(input)).get(0).layout());
    declare(output);
    Layout layout = meta.layout(context, output, Role.LAST_CHANGE);
    TextOrder order = meta.order(context);
    List<RowSource> sources = new ArrayList<>();
    meta.sources(context)
        .forEach(
            (input, name) ->
                requireNonNull(lanes.get(input))
                    .forEach(lane -> sources.add(checked(lane, name, output, layout, order))));
    RowSource merged = new SortedMerge(sources, OrderCheck.comparator(layout, order));
    for (@Nullable Object[] row = merged.next(); row != null; row = merged.next()) {
      emit(row);
    }
  }

  private RowSource checked(
      Lane lane, String name, IRowMeta output, Layout layout, TextOrder order) {
    Reshape reshape = new Reshape(lane.layout(), output);
    OrderCheck check = OrderCheck.ofChanges(layout, order);
    boolean names = meta.isAddSource();
    return () -> {
      @Nullable Object[] given = lane.next();
      if (given == null) {
        return null;
      }
      @Nullable Object[] row = reshape.apply(given);
      if (names && layout.get(row, Role.SOURCE) == null && !layout.isStored(row)) {
        layout.set(row, Role.SOURCE, name);
      }
      lane.requireOrder(check, row);
      return row;
    };
  }
}
