package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SourceReader;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.Series;
import io.hopscd.core.load.KeyOutcome;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.StoredKey;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.NewRows;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SurrogateKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One task: it runs the step of a load on key after key, and writes the new entries and the edited
 * versions to files. Spark accepts one attempt at a task, whole, so the journal and the dimension
 * agree on every key however often the task ran.
 */
final class PartitionFold {
  private final FoldPlan plan;
  private final Dimension dimension;
  private final Layout layout;
  private final Entries entries;
  private final Shuffled shuffled;
  private final Delivery delivery;
  private final KeyStep step;
  private final SurrogateKeys.Counter counter;
  private final SurrogateKeys surrogateKeys;
  private final Comparator<@Nullable Object[]> byStart;
  private final DataFiles newEntries;
  private final DataFiles inserts;
  private final DataFiles updates;
  private final Map<Series, Map<Time, Long>> snapshotRows = new HashMap<>();
  private final List<@Nullable Object[]> delivered = new ArrayList<>();
  private final List<@Nullable Object[]> journal = new ArrayList<>();
  private final List<@Nullable Object[]> stored = new ArrayList<>();

  PartitionFold(FoldPlan plan, int partition, int partitions) {
    plan.jvm().requireHere();
    this.plan = plan;

    dimension = plan.binding().dimension();
    layout = dimension.layout();
    entries = dimension.entries();
    shuffled = new Shuffled(dimension);
    delivery = plan.delivery(dimension);

    Time now = new Carrier(dimension.changeTime()).unpackTime(plan.now());
    step =
        new KeyStep(
            delivery,
            plan.rebuilding() ? KeyStep.Mode.REBUILD : KeyStep.Mode.ADD,
            plan.load(),
            now,
            null);
    // Of n tasks, each takes every n-th number, so a second attempt gives the same keys.
    counter = new SurrogateKeys.Counter(plan.highestKey() + 1 + partition, partitions);
    surrogateKeys =
        dimension.definition().conventions().keyMethod() == KeyMethod.UUID
            ? SurrogateKeys.random()
            : counter;
    int[] start = layout.all(Role.START);
    byStart = (left, right) -> Values.compare(left, right, start, TextOrder.CODE_POINT);
    newEntries = new DataFiles(plan.journal(), dimension.entryFields());
    inserts = new DataFiles(plan.versions(), layout.fields());
    updates = new DataFiles(plan.versions(), layout.fields());
  }

  /** The rows of a key are adjacent. */
  Written run(Iterator<Row> rows) {
    try {
      @Nullable Object[] key = null;
      while (rows.hasNext()) {
        Row row = rows.next();
        boolean isVersion = shuffled.isVersion(row);
        @Nullable Object[] values = isVersion ? shuffled.version(row) : shuffled.entry(row);
        if (key != null && !Values.same(key, values, entries.keys())) {
          endKey(key);
        }
        key = values;
        (isVersion ? stored : shuffled.isDelivered(row) ? delivered : journal).add(values);
      }
      if (key != null) {
        endKey(key);
      }
      return written();
    } catch (RuntimeException e) {
      List.of(newEntries, inserts, updates).forEach(files -> files.abort(e));
      throw e;
    }
  }

  private void endKey(@Nullable Object[] row) {
    count();
    // Any key that is known may be one that a snapshot lacks.
    if (!SourceReader.isTruncate(row)
        && (!delivered.isEmpty() || plan.rebuilding() || !plan.loadedSnapshots().isEmpty())) {
      handle(Values.pick(row, entries.keys()));
    }
    delivered.clear();
    journal.clear();
    stored.clear();
  }

  private void handle(@Nullable Object[] key) {
    stored.sort(byStart);
    KeyOutcome outcome = step.apply(key, delivered, new StoredKey(journal, stored, null, 0));
    if (outcome != null) {
      outcome.entries().forEach(newEntries::write);
      NewRows.number(layout, outcome.edits(), surrogateKeys, false);
      outcome
          .edits()
          .forEach(edit -> (edit.before() == null ? inserts : updates).write(edit.after()));
    }
  }

  private void count() {
    for (int i = 0; i < delivered.size(); i++) {
      int rank = entries.rank(delivered.get(i));
      delivery.tally(rank).add(Tally.Count.READ);
      if (dimension.definition().sources().get(rank).snapshots()
          || SourceReader.isTruncate(delivered.get(i))) {
        Series series = entries.series(delivered.get(i));
        Time time = entries.time(delivered.get(i));
        if (!delivery.snapshots(series).loaded().contains(time)) {
          throw Failures.sourceChanged();
        }
        snapshotRows
            .computeIfAbsent(series, any -> new TreeMap<>(Times::compare))
            .merge(time, 1L, Long::sum);
      }
    }
  }

  private Written written() {
    return new Written(
        newEntries.complete(),
        inserts.complete(),
        updates.complete(),
        delivery.part(),
        step.counts(),
        counter.highest(),
        plan.loadedSnapshots().stream().mapToLong(this::rowsOf).toArray());
  }

  private long rowsOf(SnapshotTime snapshot) {
    return snapshotRows
        .getOrDefault(snapshot.series(dimension), Map.of())
        .getOrDefault(snapshot.time(dimension), 0L);
  }
}
