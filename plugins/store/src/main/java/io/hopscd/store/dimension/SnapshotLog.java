package io.hopscd.store.dimension;

import static java.util.Objects.requireNonNull;

import io.hopscd.store.Store;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.definition.Definition;
import io.hopscd.timeline.definition.Source;
import io.hopscd.timeline.dimension.Delivery;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.ValueType;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of snapshot times. With it, the journal need only hold what differs between them. */
final class SnapshotLog {
  private final ManagedTable table;

  SnapshotLog(Store store, TableName name, ValueType changeTime) {
    table =
        ManagedTable.of(
            store,
            name,
            List.of(
                new Field("source_name", ValueType.TEXT), new Field("snapshot_time", changeTime)),
            store.describe(name));
  }

  ManagedTable table() {
    return table;
  }

  void readInto(Delivery delivery) {
    Definition definition = delivery.dimension().definition();
    for (@Nullable Object[] row : table.readAll()) {
      // While the journal is empty, a source can still be removed.
      definition
          .findSource(String.valueOf(row[0]))
          .map(source -> delivery.snapshots(definition.sources().indexOf(source)))
          .ifPresent(snapshots -> snapshots.addStored((Date) requireNonNull(row[1])));
    }
  }

  void write(Delivery delivery) {
    List<Source> sources = delivery.dimension().definition().sources();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int rank = 0; rank < sources.size(); rank++) {
      for (Date time : delivery.snapshots(rank).added()) {
        rows.add(new Object[] {sources.get(rank).name(), time});
      }
    }
    table.append(rows);
  }
}
