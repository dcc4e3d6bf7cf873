package io.hopscd.transforms.input;

import io.hopscd.store.SortedQuery;
import io.hopscd.store.sql.Cursor;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.database.StoreTransform;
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
    SortedQuery query = meta.sortedQuery(context, store());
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
}
