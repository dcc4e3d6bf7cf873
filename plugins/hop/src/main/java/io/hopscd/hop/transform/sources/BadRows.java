package io.hopscd.hop.transform.sources;

import io.hopscd.core.value.BadRow;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Widening;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.base.Reshape;
import io.hopscd.hop.base.ScdTransform;
import java.util.function.BiConsumer;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.core.row.RowMeta;
import org.jspecify.annotations.Nullable;

/** The error hop. Its rows have the fields of all inputs, as Hop declares them. */
public final class BadRows {
  private final BiConsumer<@Nullable Object[], BadRow> errorHop;
  private final IRowMeta layout = new RowMeta();

  public BadRows(ScdTransform<?> transform, Feeds feeds) {
    for (Feed feed : feeds.all()) {
      for (IValueMeta field : feed.fields().getValueMetaList()) {
        int place = layout.indexOfValue(field.getName());
        if (place < 0) {
          layout.addValueMeta(field.clone());
        } else if (layout.getValueMeta(place).getType() != field.getType()) {
          ValueType known = HopTypes.type(layout.getValueMeta(place));
          ValueType other = HopTypes.type(field);
          ValueType both =
              known.kind().matches(other.kind()) ? Widening.of(known, other) : ValueType.TEXT;
          layout.setValueMeta(place, HopTypes.retyped(field, both));
        }
      }
    }
    errorHop = transform.errorHop(layout);
  }

  /** Entries can prove bad on the thread that handles keys, and rows on the one that reads. */
  synchronized void send(Feed feed, @Nullable Object[] row, BadRow fault) {
    errorHop.accept(new Reshape(feed.fields(), layout).apply(row.clone()), fault);
  }
}
