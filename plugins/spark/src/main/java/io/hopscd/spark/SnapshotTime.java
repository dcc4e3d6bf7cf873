package io.hopscd.spark;

import io.hopscd.timeline.definition.Definition;
import io.hopscd.timeline.dimension.Delivery;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.dimension.Entries;
import io.hopscd.timeline.dimension.Snapshots;
import java.io.Serializable;
import java.util.Date;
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
    Definition definition = delivery.dimension().definition();
    return delivery.snapshots(definition.sources().indexOf(definition.source(source)));
  }

  Date time(Dimension dimension) {
    return new Carrier(dimension.changeTime()).unpackTime(time);
  }
}
