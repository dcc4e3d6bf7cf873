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
import io.hopscd.jdbc.dimension.DimensionSpec;
import io.hopscd.jdbc.dimension.Erasure;
import io.hopscd.jdbc.dimension.StoredDimension;
import io.hopscd.jdbc.facts.FactUpkeep;
import io.hopscd.jdbc.journal.Link;
import io.hopscd.jdbc.journal.LinkTable;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.timeline.HistoryException;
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
    boolean links = meta.getTask() == MaintenanceMeta.Task.LINK_FACTS;
    DimensionSpec spec = meta.spec(context());
    lockStar(List.of(spec), !meta.isDryRun() && (links || !spec.parents().isEmpty()));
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
          case LINK_FACTS -> link(context);
          case KEY_FACTS -> keyFacts(context);
          case UNLINK -> unlink(context);
        };
  }

  private String adopt(Context context) {
    declare(FindingRows.fields(getTransformName()));
    TableName table = meta.tableSettings(context).name(context);
    Adoption adoption =
        new Adoption(
            StoredDimension.open(
                store(), meta.spec(context), List.of(), Purpose.ADOPT, !meta.isDryRun()),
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
                EditRows.sender(stored.dimension(), output, this::emit)));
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

  private String link(Context context) {
    StoredDimension stored = meta.open(context, store(), !meta.isDryRun());
    Link link = meta.getLinked().describe(context, store(), stored);
    stored.links().add(link);
    if (!meta.isDryRun()) {
      upkeep(context, stored, link).index();
    }
    return link + " linked. " + keyAgain(context, stored, List.of(link));
  }

  private String keyFacts(Context context) {
    StoredDimension stored = meta.open(context, store(), !meta.isDryRun());
    List<Link> links = meta.namedLinks(context, store(), stored.links());
    if (links.get(0).kind() != Link.Kind.FACTS) {
      throw new HistoryException(
          links.get(0) + " is a follower, and no fact table. Rebuild its keys instead.");
    }
    if (links.size() > 1 && !meta.getLinked().businessKey(context).isEmpty()) {
      throw new HistoryException(
          "The business key columns can serve only one of "
              + links
              + ". Name its surrogate key column.");
    }
    return keyAgain(context, stored, links);
  }

  private FactUpkeep upkeep(Context context, StoredDimension stored, Link link) {
    return new FactUpkeep(store(), stored, link, meta.getLinked().businessKey(context));
  }

  private String keyAgain(Context context, StoredDimension stored, List<Link> links) {
    long moved =
        links.stream()
            .mapToLong(link -> upkeep(context, stored, link).keyAgain(!meta.isDryRun()))
            .sum();
    stored.finish();
    return moved + " facts moved.";
  }

  private String unlink(Context context) {
    LinkTable table = LinkTable.of(store(), meta.storedName(context, store()));
    List<Link> links = meta.namedLinks(context, store(), table);
    table.remove(links::contains);
    if (!meta.isDryRun()) {
      table.save();
    }
    return links + " unlinked.";
  }

  private void readKeys(
      Context context, StoredDimension stored, Consumer<@Nullable Object[]> taker) {
    inputs()
        .readAll(
            hop -> {
              UnaryOperator<@Nullable Object[]> key =
                  meta.keyReader(context, hop.layout(), stored.dimension().layout());
              return row -> taker.accept(key.apply(row));
            });
  }

  @Override
  protected void report() {
    logSummary(summary, meta.isDryRun());
  }
}
