package io.hopscd.transforms.timeline;

import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.dimension.KeyHistory;
import io.hopscd.timeline.recipe.OrderCheck;
import io.hopscd.timeline.spill.ExternalSort;
import io.hopscd.timeline.spill.KeyGroups;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.timeline.spill.SortedMerge;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Inputs;
import io.hopscd.transforms.core.Lane;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.ScdTransform;
import io.hopscd.transforms.feed.BadRows;
import io.hopscd.transforms.feed.Feeds;
import io.hopscd.transforms.feed.Intake;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/**
 * Runs the timeline. It holds one key's rows. Only snapshots wait on disk, since a key's absence
 * shows only once the time of every snapshot is known.
 */
final class Timeline extends ScdTransform<TimelineMeta> {
  Timeline(Placement at, TimelineMeta meta) {
    super(at, meta);
  }

  @Override
  protected void work() {
    Context context = context();
    Inputs inputs = inputs();
    Feeds feeds = meta.feeds(context, meta.definition(context), Intake.layouts(inputs));
    Dimension dimension = Dimension.of(feeds.definition(), feeds.inputs());
    IRowMeta output = TimelineMeta.fields(context, dimension);
    declare(output);
    Date now = getPipeline().getExecutionStartDate();
    Intake intake =
        new Intake(
            dimension,
            feeds,
            meta.loadTime(context, now),
            getTransformMeta().isDoingErrorHandling() ? new BadRows(this, feeds) : null);
    int[] keys = dimension.entries().keys();
    RowSource entries;
    if (feeds.inputs().stream().anyMatch(input -> input.source().snapshots())) {
      ExternalSort sort = own(KeyGroups.newSort(keys, meta.getTextOrder()));
      intake.readAll(inputs, feeds, sort::add);
      entries = sort.sorted();
    } else {
      entries =
          new SortedMerge(
              inputs.lanes().stream()
                  .map(lane -> checked(lane, intake.reader(feeds.of(lane.origin())), dimension))
                  .toList(),
              (left, right) -> Values.compare(left, right, keys, meta.getTextOrder()));
    }
    KeyHistory history = new KeyHistory(intake.delivery(), null, false);
    Finishing finishing = new Finishing(dimension, Times.timestamp(now));
    new KeyGroups(entries, keys)
        .forEach(
            changes -> {
              List<@Nullable Object[]> journal =
                  history.merge(changes.get(0), changes, new ArrayList<>(0));
              finishing.apply(history.versions(journal)).forEach(this::emit);
            });
    intake.delivery().finish();
  }

  private RowSource checked(
      Lane lane, UnaryOperator<@Nullable Object @Nullable []> reader, Dimension dimension) {
    int keyCount = dimension.entries().keys().length;
    Layout key =
        new Layout(
            dimension.layout().fields().subList(0, keyCount),
            Collections.nCopies(keyCount, Role.KEY));
    OrderCheck order = OrderCheck.ofKeys(key, meta.getTextOrder());
    return () -> {
      for (@Nullable Object[] row = lane.next(); row != null; row = lane.next()) {
        @Nullable Object[] entry = reader.apply(row);
        if (entry != null) {
          lane.requireOrder(order, entry);
          return entry;
        }
      }
      return null;
    };
  }
}
