package io.hopscd.hop.transform.load;

import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.version.Edit;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTime;
import io.hopscd.hop.base.Inputs;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.base.database.WritingTransform;
import io.hopscd.hop.transform.sources.BadRows;
import io.hopscd.hop.transform.sources.EditRows;
import io.hopscd.hop.transform.sources.Feeds;
import io.hopscd.hop.transform.sources.Intake;
import io.hopscd.jdbc.dimension.DimensionLoader;
import io.hopscd.jdbc.dimension.StoredDimension;
import io.hopscd.jdbc.journal.Companions;
import org.apache.hop.core.row.IRowMeta;

/** Runs a load. */
final class DimensionLoad extends WritingTransform<DimensionLoadMeta> {
  private String summary = "";

  DimensionLoad(Placement at, DimensionLoadMeta meta) {
    super(at, meta);
  }

  @Override
  protected void prepare() {
    TableSettings table = meta.tableSettings(context());
    if (meta.isDryRun()) {
      // The first lock may create a table. With no history yet, there is no load to wait for.
      connect(table);
      if (store().describe(new Companions(table.name(context())).journal()).isEmpty()) {
        return;
      }
    }
    connectAndLock(table);
  }

  @Override
  protected void work() {
    Context context = context();
    Inputs inputs = inputs();
    Feeds feeds = meta.feeds(context, meta.definition(context), Intake.layouts(inputs));
    feeds.undelivered().ifPresent(this::logBasic);
    StoredDimension stored = meta.open(context, store(), feeds, !meta.isDryRun());
    IRowMeta output = EditRows.fields(stored.dimension().layout(), getTransformName());
    declare(output);
    Intake intake =
        new Intake(
            stored.dimension(),
            feeds,
            meta.loadTime(context, HopTime.instant(getPipeline().getExecutionStartDate())),
            getTransformMeta().isDoingErrorHandling() ? new BadRows(this, feeds) : null);
    boolean isHeard = !getOutputRowSets().isEmpty() || !getRowListeners().isEmpty();
    Delivery delivery = intake.delivery();
    DimensionLoader loader =
        own(
            new DimensionLoader(
                stored,
                delivery,
                meta.isFullHistory() ? DimensionLoader.Mode.FULL_HISTORY : DimensionLoader.Mode.ADD,
                isHeard ? EditRows.sender(output, this::emit) : null));
    intake.readAll(inputs, feeds, loader::add);
    logBasic(delivery.total(Tally.Count.READ) + " changes read.");
    loader.finish(
        keys -> {
          requireRunning();
          showCounts(delivery, loader);
          logBasic(keys + " keys done.");
        });
    showCounts(delivery, loader);
    summary =
        "%d changes read: %d repeats, %d late changes, %d corrections, %d rejected. %s."
            .formatted(
                delivery.total(Tally.Count.READ),
                delivery.total(Tally.Count.REPEATS),
                delivery.total(Tally.Count.LATE),
                delivery.total(Tally.Count.CORRECTIONS),
                delivery.total(Tally.Count.REJECTED),
                EditRows.summary(loader));
  }

  private void showCounts(Delivery delivery, DimensionLoader loader) {
    long inserted = loader.count(Edit.Action.INSERTED);
    setLinesOutput(inserted);
    setLinesUpdated(loader.versionsWritten() - inserted);
    setLinesSkipped(delivery.total(Tally.Count.REPEATS));
  }

  @Override
  protected void report() {
    logSummary(summary, meta.isDryRun());
  }
}
