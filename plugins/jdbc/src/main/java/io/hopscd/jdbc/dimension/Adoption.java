package io.hopscd.jdbc.dimension;

import io.hopscd.core.adoption.Mending;
import io.hopscd.core.adoption.SeededHistory;
import io.hopscd.core.audit.AuditRules;
import io.hopscd.core.audit.Finding;
import io.hopscd.core.audit.HistoryAudit;
import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a journal to a table that something else filled. The table must be sound, and the journal
 * must give it back as it is; otherwise the findings say why, and the caller rolls back.
 */
public final class Adoption {
  private final Store store;
  private final TableName name;
  private final Definition definition;
  private final Consumer<Finding> listener;
  private long faults;
  private long keys;

  public Adoption(Store store, TableName name, Definition definition, Consumer<Finding> listener) {
    this.store = store;
    this.name = name;
    this.definition = definition;
    this.listener = listener;
  }

  /**
   * Returns the number of keys adopted.
   *
   * @param adoptedUpTo the time up to which the table has seen every change
   * @param mends whether ranges, flags and numbers are set right first; see {@link Mending}
   */
  public long run(@Nullable Time adoptedUpTo, boolean mends, boolean writes) {
    DefinedTable table = new DefinedTable(store, name, definition);
    requireAdoptionTime(table.dimension().layout(), adoptedUpTo);
    StoredDimension stored =
        new StoredDimension(store, name, definition, List.of(), Purpose.ADOPT, writes);
    Dimension dimension = stored.dimension();
    Time now = Times.now();
    SeededHistory history = new SeededHistory(dimension, adoptedUpTo, now, this::report);
    Mending mending = mends ? new Mending(dimension) : null;
    try (HistoryAudit audit =
            new HistoryAudit(
                dimension.layout(), AuditRules.of(dimension, false, false), this::report);
        OutcomeWriter writer = new OutcomeWriter(stored, history.diff(), null)) {
      table.forEachRow(audit::add);
      Long load = stored.state().nextLoad();
      audit.forEachKey(
          rows -> {
            List<Edit> edits = new ArrayList<>(mending == null ? List.of() : mending.apply(rows));
            edits.forEach(edit -> report(Finding.mended(dimension.layout(), edit)));
            SeededHistory.Result seeded = history.of(audit.soundVersions(rows)).orElse(null);
            if (faults == 0 && seeded != null) {
              keys++;
              seeded.entries().forEach(entry -> dimension.entries().setLoad(entry, load));
              edits.addAll(seeded.edits());
              writer.add(
                  new OutcomeWriter.Outcome(
                      dimension.layout().key(rows.get(0)),
                      seeded.entries(),
                      edits,
                      seeded.rebuilt()));
            }
          });
      writer.finish();
    }
    if (faults > 0) {
      throw new HistoryException(
          "Table %s was not adopted, because of the %d faults above. Correct the definition if it does"
                  .formatted(name, faults)
              + " not describe the table. Otherwise repair the rows"
              + (mends ? "." : ", or switch on mending of ranges, flags and version numbers."));
    }
    if (adoptedUpTo != null) {
      stored.state().setAdoptedUpTo(adoptedUpTo, dimension.changeTime());
    }
    stored.state().setHasVersions(keys > 0);
    stored.finish();
    return keys;
  }

  /** Without change times, a change that changed nothing has left no trace of how late it was. */
  private void requireAdoptionTime(Layout layout, @Nullable Time adoptedUpTo) {
    if (adoptedUpTo == null && !layout.has(Role.LAST_CHANGE)) {
      throw new HistoryException(
          "Table "
              + name
              + " does not record the latest change of each row. Enter the time up to which"
              + " it has seen every change: usually that of its last load.");
    }
  }

  private void report(Finding finding) {
    faults += finding.fault() ? 1 : 0;
    listener.accept(finding);
  }
}
