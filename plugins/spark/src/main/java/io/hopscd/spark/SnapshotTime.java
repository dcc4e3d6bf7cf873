package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Snapshots;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.value.Time;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A snapshot of a source, with its time as a {@link Carrier} packs it, and its number of rows. */
record SnapshotTime(String source, Serializable time, long rows) implements Serializable {

  static List<SnapshotTime> collect(Dataset<Row> entries, Shuffled shuffled) {
    return entries
        .groupBy(shuffled.own(Journal.SOURCE), shuffled.own(Entries.TIME_COLUMN))
        .count()
        .collectAsList()
        .stream()
        .map(row -> new SnapshotTime(row.getString(0), (Serializable) row.get(1), row.getLong(2)))
        .toList();
  }

  Snapshots among(Delivery delivery) {
    return delivery.snapshots(delivery.dimension().definition().rank(source));
  }

  Time time(Dimension dimension) {
    return new Carrier(dimension.changeTime()).unpackTime(time);
  }
}
