package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Snapshots;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.load.JournalAgreement;
import io.hopscd.core.load.KeyHistory;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.VersionDiff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * One task: it runs the timeline on key after key, and writes the new entries and the edited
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
  private final KeyHistory history;
  private final JournalAgreement belonging;
  private final VersionDiff diff;
  private final TaskKeys surrogateKeys;
  private final Long load;
  private final Comparator<@Nullable Object[]> byStart;
  private final DataFiles newEntries;
  private final DataFiles inserts;
  private final DataFiles updates;
  private final List<NavigableMap<Time, long[]>> snapshotRows = new ArrayList<>();
  private final List<@Nullable Object[]> delivered = new ArrayList<>();
  private final List<@Nullable Object[]> journal = new ArrayList<>();
  private final List<@Nullable Object[]> stored = new ArrayList<>();
  private final List<Edit> edits = new ArrayList<>();
  private long read;
  private long inserted;
  private long updated;

  PartitionFold(FoldPlan plan, int partition, int partitions) {
    plan.jvm().requireHere();
    this.plan = plan;
    load = plan.load();
    dimension = plan.binding().dimension();
    layout = dimension.layout();
    entries = dimension.entries();
    shuffled = new Shuffled(dimension);
    delivery = plan.delivery(dimension);
    history = new KeyHistory(delivery, null, false);
    Time now = new Carrier(dimension.changeTime()).unpackTime(plan.now());
    belonging =
        new JournalAgreement(
            dimension, history, "Restore the missing rows, or run with --rebuild.");
    diff = dimension.diff(now);
    surrogateKeys = new TaskKeys(dimension, plan.highestKey(), partition, partitions);
    int[] start = layout.all(Role.START);
    byStart = (left, right) -> Values.compare(left, right, start, TextOrder.CODE_POINT);
    newEntries = new DataFiles(plan.journal(), dimension.entryFields());
    inserts = new DataFiles(plan.versions(), layout.fields());
    updates = new DataFiles(plan.versions(), layout.fields());
    dimension
        .definition()
        .sources()
        .forEach(any -> snapshotRows.add(new TreeMap<>(Times::compare)));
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
    // Any key that is known may be one that a snapshot lacks.
    if (!delivered.isEmpty() || plan.rebuilding() || !plan.loadedSnapshots().isEmpty()) {
      handle(Values.pick(row, entries.keys()));
    }
    delivered.clear();
    journal.clear();
    stored.clear();
    edits.clear();
  }

  private void handle(@Nullable Object[] key) {
    count();
    stored.sort(byStart);
    if (!plan.rebuilding()) {
      belonging.require(key, journal, stored);
    }
    List<@Nullable Object[]> added = history.merge(key, delivered, journal);
    if (added.isEmpty() && !plan.rebuilding()) {
      return;
    }
    for (@Nullable Object[] entry : added) {
      entries.setLoad(entry, load);
      newEntries.write(entry);
    }
    journal.addAll(added);
    diff.diff(stored, history.versions(journal), edits);
    surrogateKeys.number(edits);
    for (Edit edit : edits) {
      if (edit.before() == null) {
        inserts.write(edit.after());
        inserted++;
      } else {
        updates.write(edit.after());
        updated++;
      }
    }
  }

  private void count() {
    read += delivered.size();
    for (int i = 0; i < delivered.size() && !plan.loadedSnapshots().isEmpty(); i++) {
      int rank = entries.rank(delivered.get(i));
      if (dimension.definition().sources().get(rank).snapshots()) {
        Time time = entries.time(delivered.get(i));
        if (!delivery.snapshots(rank).loaded().containsKey(time)) {
          throw Failures.sourceChanged();
        }
        snapshotRows.get(rank).computeIfAbsent(time, any -> new long[1])[0]++;
      }
    }
  }

  private Written written() {
    return new Written(
        newEntries.complete(),
        inserts.complete(),
        updates.complete(),
        new LoadResult(
            read,
            delivery.total(Tally.Count.REPEATS),
            delivery.total(Tally.Count.LATE),
            delivery.total(Tally.Count.CORRECTIONS),
            inserted,
            updated),
        surrogateKeys.highest(),
        plan.loadedSnapshots().stream().map(this::counts).toList());
  }

  private Written.SnapshotCounts counts(SnapshotTime snapshot) {
    Definition definition = dimension.definition();
    int rank = definition.sources().indexOf(definition.source(snapshot.source()));
    Snapshots.Drop drop = FoldPlan.drop(delivery, snapshot);
    long rows = snapshotRows.get(rank).getOrDefault(snapshot.time(dimension), new long[1])[0];
    return new Written.SnapshotCounts(rows, drop.before(), drop.dropped());
  }
}
