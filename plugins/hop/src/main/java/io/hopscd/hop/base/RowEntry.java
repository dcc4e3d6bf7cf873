package io.hopscd.hop.base;

import io.hopscd.core.value.EmptyText;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hop.core.exception.HopValueException;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/**
 * Makes incoming values plain: no lazy conversion, no pending trim, times that are ours, and empty
 * text as Hop has it.
 */
public final class RowEntry {
  private final IRowMeta layout;
  private final IValueMeta[] fields;
  private final int[] converted;
  private final int[] texts;
  private final int[] times;
  private final List<Function<Date, HopTime>> timeReaders;

  /** What comes from our own transforms alone has no empty text left to look for. */
  public RowEntry(IRowMeta incoming, List<TransformMeta> origins) {
    layout = HopTypes.normal(incoming);
    fields = incoming.clone().getValueMetaList().toArray(IValueMeta[]::new);
    converted = IntStream.range(0, fields.length).filter(this::needsConversion).toArray();
    times = IntStream.range(0, fields.length).filter(i -> fields[i].isDate()).toArray();
    timeReaders = Arrays.stream(times).mapToObj(i -> HopTime.reader(fields[i])).toList();
    boolean emptyIsNull =
        EmptyText.value() == null
            && !origins.stream().allMatch(origin -> origin.getTransform() instanceof ScdMeta);
    texts =
        IntStream.range(0, fields.length)
            .filter(i -> emptyIsNull && layout.getValueMeta(i).isString())
            .toArray();
  }

  private boolean needsConversion(int place) {
    IValueMeta field = fields[place];
    return !field.isStorageNormal()
        || HopTypes.travelsAsText(field)
        || (field.isString() && field.getTrimType() != IValueMeta.TRIM_TYPE_NONE);
  }

  public IRowMeta layout() {
    return layout;
  }

  public @Nullable Object[] normal(@Nullable Object[] given) throws HopValueException {
    @Nullable Object[] row =
        given.length < fields.length ? Arrays.copyOf(given, fields.length) : given;
    for (int place : converted) {
      IValueMeta field = fields[place];
      row[place] =
          field.isString() || HopTypes.travelsAsText(field)
              ? field.getString(row[place])
              : field.convertToNormalStorageType(row[place]);
    }
    for (int i = 0; i < times.length; i++) {
      if (row[times[i]] instanceof Date time) {
        row[times[i]] = timeReaders.get(i).apply(time);
      }
    }
    for (int place : texts) {
      if (row[place] instanceof String text && text.isEmpty()) {
        row[place] = null;
      }
    }
    return row;
  }
}
