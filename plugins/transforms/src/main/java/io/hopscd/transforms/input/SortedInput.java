package io.hopscd.transforms.input;

import io.hopscd.store.SortedQuery;
import io.hopscd.store.dimension.LoadLog;
import io.hopscd.store.sql.Cursor;
import io.hopscd.timeline.definition.Source;
import io.hopscd.timeline.value.Times;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.database.OpenStore;
import io.hopscd.transforms.database.StoreTransform;
import io.hopscd.transforms.definition.ScdDimension;
import java.time.Duration;
import java.util.Date;
import java.util.Optional;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** Streams a table or a query. */
final class SortedInput extends StoreTransform<SortedInputMeta> {
  SortedInput(Placement at, SortedInputMeta meta) {
    super(at, meta);
  }

  @Override
  protected void prepare() {
    connect(meta.getOrigin());
  }

  @Override
  protected void work() {
    Context context = context();
    SortedQuery whole = meta.sortedQuery(context, store());
    SortedQuery query =
        meta.getSince().saved(context).map(saved -> since(context, saved, whole)).orElse(whole);
    IRowMeta fields = SortedInputMeta.fields(context, query);
    declare(fields);
    try (Cursor rows = query.open(meta.sortFields(context, fields))) {
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        if (checkFeedback(incrementLinesInput())) {
          logBasic(getLinesInput() + " rows read.");
        }
        emit(row);
      }
    }
  }

  private SortedQuery since(Context context, ScdDimension saved, SortedQuery whole) {
    Duration lookBack = meta.getSince().duration(context);
    try (OpenStore target = OpenStore.connect(context, this, saved.getTarget())) {
      Source source = meta.getSince().source(context, saved);
      Optional<Date> earliest =
          LoadLog.latestChange(target.store(), saved.getTarget().name(context), source.name())
              .map(latest -> Times.of(Times.local(latest).minus(lookBack)));
      logBasic(
          earliest
              .map(time -> "Reading changes from " + Times.format(time) + " on.")
              .orElse("Nothing is loaded yet, so every row is read."));
      return earliest.map(time -> whole.since(source.timeField(), time)).orElse(whole);
    }
  }
}
