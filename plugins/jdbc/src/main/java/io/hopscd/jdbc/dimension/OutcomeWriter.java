package io.hopscd.jdbc.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.rows.Background;
import io.hopscd.core.rows.Budget;
import io.hopscd.core.rows.Chunks;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.NewRows;
import io.hopscd.core.version.SurrogateKeys;
import io.hopscd.core.version.VersionDiff;
import io.hopscd.jdbc.versions.CurrentTable;
import io.hopscd.jdbc.versions.EditWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes what became of key after key, a chunk at a time, while the caller works on the next. */
final class OutcomeWriter implements AutoCloseable {
  private final StoredDimension stored;
  private final Layout layout;
  private final EditWriter writer;
  private final SurrogateKeys surrogateKeys;
  private final @Nullable Consumer<List<Edit>> listener;
  private final Background background = new Background();
  private final Chunks<Outcome> chunks;
  private final AtomicLongArray counts = new AtomicLongArray(Edit.Action.values().length);
  private volatile boolean numbersByTime;

  /**
   * What a load does to one key.
   *
   * @param rebuilt the key's versions if they were made anew whatever was stored, else null
   */
  record Outcome(
      @Nullable Object[] key,
      List<@Nullable Object[]> entries,
      List<Edit> edits,
      @Nullable List<@Nullable Object[]> rebuilt) {}

  OutcomeWriter(StoredDimension stored, VersionDiff diff, @Nullable Consumer<List<Edit>> listener) {
    this.stored = stored;
    this.listener = listener;
    layout = stored.dimension().layout();
    writer = new EditWriter(stored.history(), diff);
    surrogateKeys = stored.surrogateKeys();
    Budget chunk = stored.store().chunk();
    // A change is a row in the journal and up to two in the dimension: one write follows each read.
    long rows = (stored.hadRows() ? 3L : 1L) * chunk.rows();
    chunks =
        new Chunks<>(
            new Budget((int) Math.min(Integer.MAX_VALUE, rows), chunk.bytes()),
            full -> background.run(() -> write(full)));
  }

  /** Stacked snapshots then get the surrogate keys that one load for each would have given. */
  void numberByTime() {
    numbersByTime = true;
  }

  void add(Outcome outcome) {
    long bytes = Values.bytes(outcome.entries());
    for (Edit edit : outcome.edits()) {
      bytes += Values.bytes(edit.after());
    }
    int rows = outcome.entries().size() + outcome.edits().size();
    chunks.add(outcome, Math.max(1, rows), bytes);
  }

  private void write(List<Outcome> outcomes) {
    List<@Nullable Object[]> entries = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      entries.addAll(outcome.entries());
      edits.addAll(outcome.edits());
    }
    NewRows.number(layout, edits, surrogateKeys, numbersByTime);
    if (stored.writes()) {
      stored.journal().table().append(entries);
      writer.apply(edits, listener != null || stored.current().isPresent());
      stored.current().ifPresent(current -> follow(current, outcomes, edits));
    }
    edits.forEach(edit -> counts.incrementAndGet(edit.action().ordinal()));
    if (listener != null) {
      listener.accept(edits);
    }
  }

  private static void follow(CurrentTable current, List<Outcome> outcomes, List<Edit> edits) {
    if (outcomes.get(0).rebuilt() == null) {
      current.apply(edits);
    } else {
      current.replace(
          outcomes.stream().map(Outcome::key).toList(),
          outcomes.stream()
              .flatMap(outcome -> requireNonNull(outcome.rebuilt()).stream())
              .toList());
    }
  }

  /**
   * Runs a job on the connection, in turn with the writes. Returns once the job before has ended.
   */
  void inTurn(Runnable job) {
    background.run(job);
  }

  /** Returns once the connection is free. */
  void awaitIdle() {
    background.await();
  }

  void finish() {
    chunks.flush();
    background.await();
  }

  long count(Edit.Action action) {
    return counts.get(action.ordinal());
  }

  @Override
  public void close() {
    background.close();
  }
}
