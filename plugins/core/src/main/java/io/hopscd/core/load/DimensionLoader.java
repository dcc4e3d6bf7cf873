package io.hopscd.core.load;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.rows.Chunks;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.KeyGroups;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
  private static final int KEYS_BETWEEN_REPORTS = 50_000;

  /** A key that is checked is read from here on. Any time column can hold it. */
  private static final LocalDateTime LONG_AGO = LocalDateTime.of(1970, 1, 3, 0, 0);

  private final DimensionStorage storage;
  private final Delivery delivery;
  private final Dimension dimension;
  private final Entries entries;
  private final KeyStep.Mode mode;
  private final @Nullable Consumer<List<Edit>> listener;
  private final ExternalSort sort;
  private final Time now = Times.now();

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
    entries = dimension.entries();
    sort = KeyGroups.newSort(entries.keys(), TextOrder.CODE_POINT);
  }

  /** Takes an entry, or a row that is only a key. */
  public void add(@Nullable Object[] entry) {
    sort.add(entry);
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
    long load = storage.state().nextLoad();
    KeyStep step = new KeyStep(delivery, mode, load, now, storage.state().adoptedUpTo(dimension));
    try (Pass pass = new Pass(step, progress)) {
      pass.run();
    }
    delivery.finish(storage.state().facts());
    if (mode != KeyStep.Mode.REBUILD) {
      storage.log(load, now, delivery, step.counts());
    }
    storage.finish();
    return step.counts();
  }

  /** Whether a change has no effect on the versions that ended before it. */
  private boolean leavesThePastAlone() {
    Definition definition = dimension.definition();
    return mode == KeyStep.Mode.ADD
        && definition.isVersioned()
        && definition.sources().stream().noneMatch(Source::snapshots)
        && definition.attributes().stream()
            .allMatch(attribute -> attribute.type().staysInVersion());
  }

  /** The walk through the sorted keys. */
  private final class Pass implements AutoCloseable {
    private final KeyStep step;
    private final LongConsumer progress;
    private final OutcomeWriter writer;

    /** The keys that show whether the dimension and its journal belong together. */
    private final Set<@Nullable Object[]> samples =
        new TreeSet<>(
            (left, right) -> Values.compare(left, right, entries.keys(), TextOrder.CODE_POINT));

    private final @Nullable Object @Nullable [] lastJournaled =
        storage.state().lastJournaledKey(dimension);
    private final Deque<Chunk> pending = new ArrayDeque<>();
    private long keysDone;

    private Pass(KeyStep step, LongConsumer progress) {
      this.step = step;
      this.progress = progress;
      if (mode != KeyStep.Mode.REBUILD && storage.hadRows()) {
        samples.addAll(storage.keysOfForeignRows());
        Optional.ofNullable(storage.state().lastEditedKey(dimension)).ifPresent(samples::add);
        Optional.ofNullable(lastJournaled).ifPresent(samples::add);
        samples.forEach(sort::add);
      }
      writer = new OutcomeWriter(storage, delivery.hasSnapshots(), listener);
    }

    private void run() {
      KeyGroups groups = new KeyGroups(sort.sorted(), entries.keys());
      if (storage.hadRows()) {
        Chunks<List<@Nullable Object[]>> chunks = new Chunks<>(storage.chunk(), this::readAhead);
        groups.forEach(rows -> chunks.add(rows, rows.size(), Values.bytes(rows)));
        chunks.flush();
        writer.awaitIdle();
        handleNextChunk();
      } else {
        // With nothing to read, no key waits for others.
        groups.forEach(
            rows -> {
              handle(keyOf(rows), rows, StoredKey.nothing());
              if (++keysDone % KEYS_BETWEEN_REPORTS == 0) {
                progress.accept(keysDone);
              }
            });
        progress.accept(keysDone);
      }
      writer.finish();
    }

    /** The storage reads this chunk while the one before is folded. */
    private void readAhead(List<List<@Nullable Object[]>> groups) {
      Chunk chunk = new Chunk(groups);
      List<Time> times =
          leavesThePastAlone() ? groups.stream().map(this::earliestUnit).toList() : null;
      pending.add(chunk);
      writer.inTurn(() -> chunk.stored = storage.read(chunk.keys, times));
      if (pending.size() > 1) {
        handleNextChunk();
      }
    }

    private Time earliestUnit(List<@Nullable Object[]> rows) {
      Time earliest = null;
      for (@Nullable Object[] row : rows) {
        earliest =
            Times.earlier(
                earliest,
                entries.isEntry(row)
                    ? entries.time(row)
                    : Times.of(LONG_AGO, dimension.changeTime().zoned()));
      }
      return dimension.unitOf(requireNonNull(earliest));
    }

    private void handleNextChunk() {
      Chunk chunk = pending.poll();
      if (chunk == null) {
        return;
      }
      try (DimensionStorage.StoredKeys stored = requireNonNull(chunk.stored)) {
        for (int i = 0; i < chunk.keys.size(); i++) {
          handle(chunk.keys.get(i), chunk.groups.get(i), stored.take(i));
        }
      }
      keysDone += chunk.keys.size();
      progress.accept(keysDone);
    }

    private void handle(@Nullable Object[] key, List<@Nullable Object[]> rows, StoredKey stored) {
      if (rows.removeIf(row -> !entries.isEntry(row)) && samples.contains(key)) {
        boolean isLast = lastJournaled != null && Values.same(key, lastJournaled, entries.keys());
        step.requireExact(key, stored, isLast ? storage.state().lastJournaledLoad() : 0);
      }
      KeyOutcome outcome = step.apply(key, rows, stored);
      if (outcome != null) {
        writer.add(outcome);
      }
    }

    @Override
    public void close() {
      writer.close();
      pending.stream()
          .map(chunk -> chunk.stored)
          .filter(Objects::nonNull)
          .forEach(DimensionStorage.StoredKeys::close);
    }
  }

  /** What was sent for some keys, and what is stored for them once that has been read. */
  private final class Chunk {
    private final List<List<@Nullable Object[]>> groups;
    private final List<@Nullable Object[]> keys;
    private volatile DimensionStorage.@Nullable StoredKeys stored;

    private Chunk(List<List<@Nullable Object[]>> groups) {
      this.groups = groups;
      keys = groups.stream().map(DimensionLoader.this::keyOf).toList();
    }
  }

  private @Nullable Object[] keyOf(List<@Nullable Object[]> rows) {
    return Values.pick(rows.get(0), entries.keys());
  }

  @Override
  public void close() {
    sort.close();
  }
}
