package io.hopscd.jdbc.journal;

import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.load.LoadCounts;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table with a row for each source of each load. */
public final class LoadLog {
  private static final String SOURCE = "source_name";
  private static final String LATEST = "latest_change";
  private static final ValueType UTC = ValueType.TIMESTAMP.inZone(ZoneOffset.UTC);

  private final ManagedTable table;

  public LoadLog(Store store, TableName name, Optional<Table> existing, ValueType changeTime) {
    ManagedTable.requireOurs(existing, "load_id", SOURCE, LATEST, "versions_written");
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("load_id", ValueType.BIGINT));
    fields.add(new Field(SOURCE, ValueType.of(Kind.TEXT, 250)));
    fields.add(new Field("loaded_at", UTC));
    fields.add(new Field(LATEST, changeTime));
    Stream.of(
            "changes_read",
            "repeats",
            "late_changes",
            "corrections",
            "rejected",
            "rounded",
            "versions_written",
            "new_keys",
            "ended_keys")
        .forEach(count -> fields.add(new Field(count, ValueType.BIGINT)));
    table = ManagedTable.of(store, name, fields, 2, existing);
  }

  public ManagedTable table() {
    return table;
  }

  public void write(long load, Time now, Delivery delivery, LoadCounts counts) {
    List<Source> sources = delivery.dimension().definition().sources();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int rank = 0; rank < sources.size(); rank++) {
      Tally tally = delivery.tally(rank);
      List<@Nullable Object> row =
          new ArrayList<>(
              Arrays.asList(load, sources.get(rank).name(), UTC.conformTime(now), tally.latest()));
      Arrays.stream(Tally.Count.values()).forEach(count -> row.add(tally.get(count)));
      row.addAll(List.of(counts.rowsWritten(), counts.newKeys(), counts.endedKeys()));
      rows.add(row.toArray());
    }
    table.append(rows);
  }
}
