package io.hopscd.hop.transform.load;

import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.load.DimensionLoader;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.LoadCounts;
import io.hopscd.core.load.Task;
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
import io.hopscd.jdbc.dimension.DimensionSpec;
import io.hopscd.jdbc.dimension.StoredDimension;
import io.hopscd.jdbc.journal.SideTables;
import java.util.List;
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
      if (store().describe(new SideTables(table.name(context())).journal()).isEmpty()) {
        return;
      }
    }
    connectAndLock(table);
    DimensionSpec spec = meta.spec(context());
    lockStar(List.of(spec), !meta.isDryRun() && !spec.parents().isEmpty());
    alsoWriteCurrentRows(
        context().resolve(meta.saved(context()).getConventions().getCurrentTable()));
  }

  @Override
  protected void work() {
    Context context = context();
    Inputs inputs = inputs();
    Feeds feeds = meta.feeds(context, meta.definition(context), Intake.layouts(inputs));
    feeds.undelivered().ifPresent(this::logBasic);
    StoredDimension stored =
        meta.open(context, store(), feeds, !meta.isDryRun()).inRun(run(meta.getLabel()));
    IRowMeta output = EditRows.fields(stored.dimension().layout(), getTransformName());
    declare(output);
    Intake intake =
        new Intake(
            stored.dimension(),
            feeds,
            meta.loadTime(context, HopTime.instant(getPipeline().getExecutionStartDate())),
            getTransformMeta().isDoingErrorHandling() ? new BadRows(this, feeds) : null);

    Delivery delivery = intake.delivery();
    DimensionLoader loader =
        own(
            new DimensionLoader(
                stored,
                delivery,
                meta.isFullHistory() ? KeyStep.Mode.FULL_HISTORY : KeyStep.Mode.ADD,
                isHeard() ? EditRows.sender(stored.dimension(), output, this::emit) : null));
    intake.readAll(inputs, feeds, loader::add);
    logBasic(delivery.total(Tally.Count.READ) + " changes read.");
    LoadCounts counts = loader.finish(this::logProgress);
    setLinesOutput(counts.rows(Edit.Action.INSERTED));
    setLinesUpdated(counts.rowsWritten() - counts.rows(Edit.Action.INSERTED));
    setLinesSkipped(delivery.total(Tally.Count.REPEATS));
    summary = delivery + " " + counts + ".";
  }

  @Override
  protected void logFailure() {
    if (!meta.isDryRun()) {
      writeFailure(meta.tableSettings(context()), Task.LOAD, meta.getLabel());
    }
  }

  @Override
  protected void report() {
    logSummary(summary, meta.isDryRun());
  }
}
