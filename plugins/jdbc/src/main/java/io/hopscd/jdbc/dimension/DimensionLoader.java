package io.hopscd.jdbc.dimension;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.load.JournalAgreement;
import io.hopscd.core.load.KeyHistory;
import io.hopscd.core.rows.Chunks;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.KeyGroups;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.VersionDiff;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.versions.VersionTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One load. Entries are taken in any order and sorted by key, on disk if need be, so that each key
 * is handled once: its journal and its versions are read with those of a whole chunk of keys, and
 * only the difference is written.
 */
public final class DimensionLoader implements AutoCloseable {
  private static final String NOT_BELONGING =
      "If rows were lost, restore them. If something else loaded the table, stop it; then drop the"
          + " journal and adopt the table with SCD maintenance. To make the table match the journal,"
          + " rebuild or erase the key there.";

  private final StoredDimension stored;
  private final Delivery delivery;
  private final Dimension dimension;
  private final Entries entries;
  private final Mode mode;
  private final KeyHistory keyHistory;
  private final JournalAgreement belonging;
  private final VersionDiff diff;
  private final ExternalSort sort;
  private final OutcomeWriter writer;
  private final Time now = Times.now();
  private final Long load;
  private final Deque<KeyChunk> pending = new ArrayDeque<>();

  /** What is done with each key. */
  public enum Mode {
    /** Its changes are added to its history. */
    ADD,
    /** The same, and they replace what was adopted. */
    FULL_HISTORY,
    /** Its rows are made to match its journal. */
    REBUILD
  }

  /** The listener hears each chunk's edits once they have surrogate keys, on another thread. */
  public DimensionLoader(
      StoredDimension stored,
      Delivery delivery,
      Mode mode,
      @Nullable Consumer<List<Edit>> listener) {
    this.stored = stored;
    this.delivery = delivery;
    this.mode = mode;
    dimension = stored.dimension();
    entries = dimension.entries();
    stored.readSnapshotTimes(delivery);
    keyHistory =
        new KeyHistory(
            delivery,
            stored.state().adoptedUpTo(dimension.changeTime()),
            mode == Mode.FULL_HISTORY);
    belonging = new JournalAgreement(dimension, keyHistory, NOT_BELONGING);
    diff = dimension.diff(now);
    sort = KeyGroups.newSort(entries.keys(), TextOrder.CODE_POINT);
    writer = new OutcomeWriter(stored, diff, listener);
    load = stored.state().nextLoad();
  }

  /** Takes an entry, or a row that is only a key. */
  public void add(@Nullable Object[] entry) {
    sort.add(entry);
  }

  /** Adds every key of the journal and of the dimension. */
  public void addAllKeys() {
    stored.journal().forEachKey(sort::add);
    VersionTable history = stored.history();
    if (history.hadRows()) {
      Scans.forEachKey(
          stored.store(),
          history.table().name(),
          Column.pick(history.columns(), entries.keys()),
          sort::add);
    }
  }

  /** Does the work. {@code progress} hears the number of keys done, and may throw to end it. */
  public void finish(LongConsumer progress) {
    if (delivery.hasSnapshots()) {
      // Any key that is known may be one that a snapshot lacks.
      stored.journal().forEachKey(sort::add);
      writer.numberByTime();
    }
    KeyGroups groups = new KeyGroups(sort.sorted(), entries.keys());
    AtomicLong keysDone = new AtomicLong();
    IntConsumer done = keys -> progress.accept(keysDone.addAndGet(keys));
    if (stored.hadRows()) {
      handleBesideStored(groups, done);
    } else {
      handleAsNew(groups, done);
    }
    writer.finish();
    delivery.finish();
    if (count(Edit.Action.INSERTED) > 0) {
      stored.state().setHasVersions(true);
    }
    if (stored.writes() && mode != Mode.REBUILD) {
      stored.record(load, now, delivery, versionsWritten());
    }
    stored.finish();
  }

  /** With nothing to read, no key waits for others. Chunks only pace the progress. */
  private void handleAsNew(KeyGroups groups, IntConsumer done) {
    Chunks<@Nullable Object[]> handled =
        new Chunks<>(stored.store().chunk(), keys -> done.accept(keys.size()));
    groups.forEach(
        rows -> {
          @Nullable Object[] key = Values.pick(rows.get(0), entries.keys());
          long bytes = Values.bytes(rows);
          handle(new KeyChunk.Key(key, rows, new ArrayList<>(rows.size()), List.of(), null));
          handled.add(key, rows.size(), bytes);
        });
    handled.flush();
  }

  private void handleBesideStored(KeyGroups groups, IntConsumer done) {
    boolean tailsSuffice = leavesThePastAlone();
    Chunks<List<@Nullable Object[]>> chunks =
        new Chunks<>(
            stored.store().chunk(),
            chunk -> {
              KeyChunk next = new KeyChunk(stored, chunk, tailsSuffice);
              pending.add(next);
              // The database reads this chunk while the one before is folded.
              writer.inTurn(next::read);
              if (pending.size() > 1) {
                handle(pending.poll(), done);
              }
            });
    groups.forEach(rows -> chunks.add(rows, rows.size(), Values.bytes(rows)));
    chunks.flush();
    writer.awaitIdle();
    handle(pending.poll(), done);
  }

  /** Whether a change has no effect on the versions that ended before it. */
  private boolean leavesThePastAlone() {
    return mode == Mode.ADD
        && !delivery.hasSnapshots()
        && dimension.definition().isVersioned()
        && dimension.definition().attributes().stream()
            .allMatch(attribute -> attribute.type().staysInVersion());
  }

  private void handle(@Nullable KeyChunk chunk, IntConsumer done) {
    if (chunk != null) {
      try (chunk) {
        chunk.forEach(this::handle);
      }
      done.accept(chunk.size());
    }
  }

  private void handle(KeyChunk.Key stock) {
    @Nullable Object[] key = stock.key();
    List<@Nullable Object[]> delivered = stock.delivered();
    List<@Nullable Object[]> journal = stock.journal();
    List<@Nullable Object[]> rows = stock.rows();
    List<@Nullable Object[]> added = List.of();
    if (mode != Mode.REBUILD) {
      belonging.require(key, journal, rows);
      delivered.removeIf(row -> !entries.isEntry(row));
      added = keyHistory.merge(key, delivered, journal);
      if (added.isEmpty()) {
        return;
      }
      for (@Nullable Object[] entry : added) {
        entries.setLoad(entry, load);
      }
      journal.addAll(added);
    }
    List<@Nullable Object[]> versions = keyHistory.versions(journal);
    stock.dropUnread(versions, dimension.layout());
    List<Edit> edits = new ArrayList<>(versions.size());
    diff.diff(rows, versions, edits);
    writer.add(
        new OutcomeWriter.Outcome(key, added, edits, mode == Mode.REBUILD ? versions : null));
  }

  public long count(Edit.Action action) {
    return writer.count(action);
  }

  public long versionsWritten() {
    return Arrays.stream(Edit.Action.values()).mapToLong(this::count).sum();
  }

  @Override
  public void close() {
    try (sort) {
      writer.close();
      pending.forEach(KeyChunk::close);
    }
  }
}
