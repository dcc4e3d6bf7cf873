package io.hopscd.jdbc.journal;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of snapshot times. With it, the journal need only hold what differs between them. */
public final class SnapshotLog {
  private final ManagedTable table;

  public SnapshotLog(Store store, TableName name, ValueType changeTime) {
    table =
        ManagedTable.of(
            store,
            name,
            List.of(
                new Field("source_name", ValueType.TEXT), new Field("snapshot_time", changeTime)),
            store.describe(name));
  }

  public ManagedTable table() {
    return table;
  }

  public void readInto(Delivery delivery) {
    Definition definition = delivery.dimension().definition();
    for (@Nullable Object[] row : table.readAll()) {
      // While the journal is empty, a source can still be removed.
      definition
          .findSource(String.valueOf(row[0]))
          .map(source -> delivery.snapshots(definition.sources().indexOf(source)))
          .ifPresent(snapshots -> snapshots.addStored((Time) requireNonNull(row[1])));
    }
  }

  public void write(Delivery delivery) {
    List<Source> sources = delivery.dimension().definition().sources();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int rank = 0; rank < sources.size(); rank++) {
      for (Time time : delivery.snapshots(rank).added()) {
        rows.add(new Object[] {sources.get(rank).name(), time});
      }
    }
    table.append(rows);
  }
}
