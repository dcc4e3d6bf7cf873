package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Snapshots;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.Series;
import io.hopscd.core.value.Time;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot or a truncate of a source, with its time as a {@link Carrier} packs it, and its number
 * of rows.
 */
record SnapshotTime(String source, @Nullable String scope, Serializable time, long rows)
    implements Serializable {

  static List<SnapshotTime> collect(Dataset<Row> entries, Shuffled shuffled) {
    return entries
        .groupBy(
            shuffled.own(Journal.SOURCE),
            shuffled.own(Entries.SCOPE_COLUMN),
            shuffled.own(Entries.TIME_COLUMN))
        .count()
        .collectAsList()
        .stream()
        .map(
            row ->
                new SnapshotTime(
                    row.getString(0), row.getString(1), (Serializable) row.get(2), row.getLong(3)))
        .toList();
  }

  Snapshots among(Delivery delivery) {
    return delivery.snapshots(series(delivery.dimension()));
  }

  Series series(Dimension dimension) {
    return new Series(dimension.definition().rank(source), scope);
  }

  Time time(Dimension dimension) {
    return new Carrier(dimension.changeTime()).unpackTime(time);
  }
}
