package io.hopscd.core.load;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.KeyGroups;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Edit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One load. Entries are taken in any order and sorted by key, on disk if need be, so that each key
 * is handled once: its journal and its versions are read with those of a whole chunk of keys, and
 * only the difference is written. For batch after batch, open the storage and make a loader for
 * each.
 */
public final class DimensionLoader implements AutoCloseable {

  private final DimensionStorage storage;
  private final Delivery delivery;
  private final Dimension dimension;

  private final KeyStep.Mode mode;
  private final @Nullable Consumer<List<Edit>> listener;
  private final ExternalSort sort;
  private final Time now = Times.now();
  private boolean hasKeys;
  private boolean movesDependents = true;

  /** The listener hears each chunk's edits once they have surrogate keys, on another thread. */
  public DimensionLoader(
      DimensionStorage storage,
      Delivery delivery,
      KeyStep.Mode mode,
      @Nullable Consumer<List<Edit>> listener) {
    this.storage = storage;
    this.delivery = delivery;
    this.mode = mode;
    this.listener = listener;
    dimension = storage.dimension();

    sort = KeyGroups.newSort(dimension.entries().keys(), TextOrder.CODE_POINT);
  }

  /** Takes an entry, or a row that is only a key. */
  public void add(@Nullable Object[] entry) {
    hasKeys = true;
    sort.add(entry);
  }

  boolean hasKeys() {
    return hasKeys;
  }

  /** For an audit, which looks at facts and followers by itself. */
  public void leaveDependentsAlone() {
    movesDependents = false;
  }

  public void addAllKeys() {
    storage.forEachKey(true, sort::add);
  }

  /** Does the work. {@code progress} hears the number of keys done, and may throw to end it. */
  public LoadCounts finish(LongConsumer progress) {
    storage.readSnapshotTimes(delivery);
    if (delivery.hasSnapshots()) {
      // Any key that is known may be one that a snapshot lacks.
      storage.forEachKey(false, sort::add);
    }
    // Before anything asks for surrogate keys, which raises the counter to the table's highest.
    List<@Nullable Object[]> keysOfForeignRows =
        storage.hadRows() ? storage.keysOfForeignRows() : List.of();
    long load = storage.state().nextLoad();
    List<FollowedParent> parents = FollowedParent.of(storage);
    KeyStep step =
        new KeyStep(delivery, mode, load, now, storage.state().adoptedUpTo(dimension), parents);
    try (Dependents dependents = new Dependents(storage, movesDependents);
        OutcomeWriter writer =
            new OutcomeWriter(
                storage, delivery.hasSnapshots(), listener, parents, dependents::follow);
        KeyWalk walk = new KeyWalk(storage, step, mode, writer, parents, progress)) {
      walk.run(sort, keysOfForeignRows);
      writer.finish();
      delivery.finish(storage.state().facts());
      step.counts().addFacts(0, parents.stream().mapToLong(FollowedParent::placeholdersMade).sum());
      dependents.finish(step.counts(), progress);
    }
    if (mode == KeyStep.Mode.ADD || mode == KeyStep.Mode.FULL_HISTORY) {
      storage.log(load, now, delivery, step.counts());
    }
    storage.finish();
    return step.counts();
  }

  @Override
  public void close() {
    sort.close();
  }
}
