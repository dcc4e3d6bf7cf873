package io.hopscd.hop.transform.maintenance;

import io.hopscd.core.adoption.Adoption;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.load.DimensionLoader;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.Purpose;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.database.WritingTransform;
import io.hopscd.hop.transform.audit.FindingRows;
import io.hopscd.hop.transform.sources.EditRows;
import io.hopscd.jdbc.dimension.Erasure;
import io.hopscd.jdbc.dimension.StoredDimension;
import io.hopscd.jdbc.sql.TableName;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** Runs a maintenance task, under the same lock and in the same kind of transaction as a load. */
final class Maintenance extends WritingTransform<MaintenanceMeta> {
  private String summary = "";

  Maintenance(Placement at, MaintenanceMeta meta) {
    super(at, meta);
  }

  @Override
  protected void prepare() {
    connectAndLock(meta.tableSettings(context()));
    alsoWriteCurrentRows(
        context().resolve(meta.saved(context()).getConventions().getCurrentTable()));
  }

  @Override
  protected void work() {
    Context context = context();
    summary =
        switch (meta.getTask()) {
          case ADOPT -> adopt(context);
          case ERASE_KEYS -> erase(context);
          case REBUILD_KEYS, REBUILD_ALL -> rebuild(context);
        };
  }

  private String adopt(Context context) {
    declare(FindingRows.fields(getTransformName()));
    TableName table = meta.tableSettings(context).name(context);
    Adoption adoption =
        new Adoption(
            new StoredDimension(
                store(),
                table,
                meta.definition(context),
                List.of(),
                Purpose.ADOPT,
                !meta.isDryRun()),
            table.toString(),
            new FindingRows(getLogChannel(), this::emit));
    return adoption.run(meta.adoptionTime(context), meta.isMend()) + " keys adopted.";
  }

  private String erase(Context context) {
    StoredDimension stored = meta.open(context, store(), true);
    Erasure erasure = new Erasure(stored);
    readKeys(context, stored, erasure::add);
    return erasure.finish();
  }

  private String rebuild(Context context) {
    StoredDimension stored = meta.open(context, store(), !meta.isDryRun());
    IRowMeta output = EditRows.fields(stored.dimension().layout(), getTransformName());
    declare(output);
    DimensionLoader loader =
        own(
            new DimensionLoader(
                stored,
                Delivery.none(stored.dimension()),
                KeyStep.Mode.REBUILD,
                EditRows.sender(output, this::emit)));
    if (meta.getTask().takesKeys()) {
      readKeys(context, stored, loader::add);
    } else {
      loader.addAllKeys();
    }
    return loader.finish(
            keys -> {
              requireRunning();
              logBasic(keys + " keys done.");
            })
        + ".";
  }

  private void readKeys(
      Context context, StoredDimension stored, Consumer<@Nullable Object[]> taker) {
    inputs()
        .readAll(
            lane -> {
              UnaryOperator<@Nullable Object[]> key =
                  meta.keyReader(context, lane.layout(), stored.dimension().layout());
              return row -> taker.accept(key.apply(row));
            });
  }

  @Override
  protected void report() {
    logSummary(summary, meta.isDryRun());
  }
}
