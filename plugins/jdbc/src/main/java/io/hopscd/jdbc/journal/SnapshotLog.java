package io.hopscd.jdbc.journal;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of snapshot times. With it, the journal need only hold what differs between them. */
public final class SnapshotLog {
  private final ManagedTable table;
  private long highestId;

  public SnapshotLog(Store store, TableName name, ValueType changeTime) {
    Optional<Table> existing = store.describe(name);
    ManagedTable.requireOurs(existing, "source_name", "snapshot_time");
    table =
        ManagedTable.of(
            store,
            name,
            List.of(
                new Field("snapshot_id", ValueType.BIGINT),
                new Field("source_name", ValueType.TEXT),
                new Field("snapshot_time", changeTime),
                new Field("load_id", ValueType.BIGINT)),
            1,
            existing);
  }

  public ManagedTable table() {
    return table;
  }

  public void readInto(Delivery delivery) {
    Definition definition = delivery.dimension().definition();
    for (@Nullable Object[] row : table.readAll()) {
      highestId = Math.max(highestId, row[0] instanceof Long id ? id : 0);
      // While the journal is empty, a source can still be removed.
      definition
          .findSource(String.valueOf(row[1]))
          .map(source -> delivery.snapshots(definition.sources().indexOf(source)))
          .ifPresent(snapshots -> snapshots.addStored((Time) requireNonNull(row[2])));
    }
  }

  /** Call after {@link #readInto}. */
  public void write(long load, Delivery delivery) {
    List<Source> sources = delivery.dimension().definition().sources();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int rank = 0; rank < sources.size(); rank++) {
      for (Time time : delivery.snapshots(rank).news()) {
        rows.add(new Object[] {++highestId, sources.get(rank).name(), time, load});
      }
    }
    table.append(rows);
  }
}
