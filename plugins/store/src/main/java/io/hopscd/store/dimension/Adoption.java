package io.hopscd.store.dimension;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.store.Store;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.audit.AuditRules;
import io.hopscd.timeline.audit.Finding;
import io.hopscd.timeline.audit.HistoryAudit;
import io.hopscd.timeline.definition.Definition;
import io.hopscd.timeline.dimension.Delivery;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.dimension.KeyHistory;
import io.hopscd.timeline.dimension.Seeds;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.version.Edit;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.timeline.version.VersionDiff;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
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
   */
  public long run(@Nullable Date adoptedUpTo, boolean writes) {
    DefinedTable table = new DefinedTable(store, name, definition);
    requireAdoptionTime(table.dimension().layout(), adoptedUpTo);
    StoredDimension stored =
        new StoredDimension(store, name, definition, List.of(), Purpose.ADOPT, writes);
    Dimension dimension = stored.dimension();
    Date now = Times.of(OffsetDateTime.now(ZoneOffset.UTC));
    Seeds seeds = new Seeds(dimension, requireNonNullElse(adoptedUpTo, now));
    KeyHistory history = new KeyHistory(new Delivery(dimension, null), null, false);
    VersionDiff diff =
        new VersionDiff(dimension.layout(), dimension.ends(), dimension.flags(), now);
    Long load = stored.state().nextLoad();
    try (HistoryAudit audit =
            new HistoryAudit(
                dimension.layout(), AuditRules.of(dimension, false, false), this::report);
        OutcomeWriter writer = new OutcomeWriter(stored, diff, null)) {
      table.forEachRow(audit::add);
      audit.finish(
          versions -> {
            if (faults > 0
                || versions.isEmpty()
                || !hasStart(dimension.layout(), versions.get(0))) {
              return;
            }
            List<@Nullable Object[]> entries = seeds.of(versions);
            entries.forEach(entry -> dimension.entries().setLoad(entry, load));
            List<@Nullable Object[]> rebuilt = history.versions(entries);
            List<Edit> edits = new ArrayList<>();
            diff.diff(versions, rebuilt, edits);
            edits.forEach(edit -> requireHarmless(dimension.layout(), edit));
            keys++;
            if (faults == 0) {
              writer.add(
                  new OutcomeWriter.Outcome(
                      dimension.layout().key(versions.get(0)), entries, edits, rebuilt));
            }
          });
      writer.finish();
    }
    if (faults > 0) {
      throw new HistoryException(
          "Table %s was not adopted, because of the %d faults above. Repair the rows or, where the"
                  .formatted(name, faults)
              + " definition does not describe the table, the definition.");
    }
    if (adoptedUpTo != null) {
      stored.state().setAdoptedUpTo(adoptedUpTo, dimension.changeTime());
    }
    stored.state().setHasVersions(keys > 0);
    stored.finish();
    return keys;
  }

  /** Without change times, a change that changed nothing has left no trace of how late it was. */
  private void requireAdoptionTime(Layout layout, @Nullable Date adoptedUpTo) {
    if (adoptedUpTo == null && !layout.has(Role.LAST_CHANGE)) {
      throw new HistoryException(
          "Table "
              + name
              + " does not record the latest change of each row. Enter the time up to which"
              + " it has seen every change: usually that of its last load.");
    }
  }

  private boolean hasStart(Layout layout, @Nullable Object[] first) {
    boolean lacks = layout.has(Role.START) && layout.get(first, Role.START) == null;
    if (lacks) {
      report(
          Finding.at(
              layout,
              first,
              Finding.Check.NO_START,
              true,
              "The start is NULL. Set it to a low date."));
    }
    return !lacks;
  }

  /** Numbers move up where another loader counted a version with an empty range. */
  private void requireHarmless(Layout layout, Edit edit) {
    if (edit.before() == null
        || !Arrays.equals(Finding.changedPlaces(layout, edit), layout.all(Role.VERSION))) {
      report(Finding.of(layout, edit));
    }
  }

  private void report(Finding finding) {
    faults += finding.fault() ? 1 : 0;
    listener.accept(finding);
  }
}
