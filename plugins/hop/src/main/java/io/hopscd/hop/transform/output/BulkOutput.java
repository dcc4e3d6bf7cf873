package io.hopscd.hop.transform.output;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.value.Values;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.InputHop;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.Reshape;
import io.hopscd.hop.base.database.WritingTransform;
import io.hopscd.jdbc.sql.StoreException;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.TableAppender;
import io.hopscd.timeline.HistoryException;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** Runs the append, and passes its rows on. It holds one chunk while the one before is written. */
final class BulkOutput extends WritingTransform<BulkOutputMeta> {
  private @Nullable TableAppender appender;
  private @Nullable IRowMeta fields;

  BulkOutput(Placement at, BulkOutputMeta meta) {
    super(at, meta);
  }

  @Override
  protected void prepare() {
    connectAndLock(meta.getTarget());
  }

  @Override
  protected void work() {
    inputs().readAll(this::writerFor);
    requireNonNull(appender).finish();
  }

  @Override
  protected void report() {
    requireNonNull(appender)
        .rounded()
        .forEach(
            (column, count) ->
                logBasic("%d values were rounded to fit column %s.".formatted(count, column)));
  }

  private Consumer<@Nullable Object[]> writerFor(InputHop hop) {
    Context context = context();
    IRowMeta layout = hop.layout();
    if (fields == null || appender == null) {
      fields = layout;
      declare(fields);
      TableName table = meta.getTarget().name(context);
      appender =
          own(
              new TableAppender(
                  store(),
                  table,
                  ColumnMapping.columns(context, meta.getMappings(), fields),
                  context.resolveAll(meta.getReplaceKeyColumns()),
                  meta.isCreateTable()));
      if (meta.isEmptyFirst()) {
        appender.deleteAll();
      }
    } else if (!Arrays.equals(fields.getFieldNames(), layout.getFieldNames())) {
      throw new HistoryException(
          "The fields from '%s' differ from those of another input. Give all inputs one layout."
              .formatted(hop.origin().getName()));
    }
    TableAppender target = appender;
    int[] places = ColumnMapping.places(context, meta.getMappings(), fields);
    Reshape reshape = new Reshape(layout, fields);
    return row -> {
      long number = incrementLinesOutput();
      try {
        target.add(Values.pick(row, places));
      } catch (StoreException e) {
        throw e;
      } catch (HistoryException e) {
        throw new HistoryException("Row " + number + ": " + e.getMessage(), e);
      }
      emit(reshape.apply(row));
    };
  }
}
