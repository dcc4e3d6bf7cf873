package io.hopscd.jdbc.journal;

import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Tally;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Scans;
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

  private final ManagedTable table;

  public LoadLog(Store store, TableName name, Optional<Table> existing, ValueType changeTime) {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("load_id", ValueType.BIGINT));
    fields.add(new Field("loaded_at", ValueType.TIMESTAMP));
    fields.add(new Field(SOURCE, ValueType.of(Kind.TEXT, 250)));
    fields.add(new Field(LATEST, changeTime));
    Stream.of(
            "changes_read",
            "repeats",
            "late_changes",
            "corrections",
            "rejected",
            "versions_written")
        .forEach(count -> fields.add(new Field(count, ValueType.BIGINT)));
    table = ManagedTable.of(store, name, fields, existing);
  }

  public ManagedTable table() {
    return table;
  }

  public void write(long load, Time now, Delivery delivery, long versionsWritten) {
    List<Source> sources = delivery.dimension().definition().sources();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int rank = 0; rank < sources.size(); rank++) {
      Tally tally = delivery.tally(rank);
      List<@Nullable Object> row =
          new ArrayList<>(
              Arrays.asList(
                  load,
                  ValueType.TIMESTAMP.inZone(ZoneOffset.UTC).conformTime(now),
                  sources.get(rank).name(),
                  tally.latest()));
      Arrays.stream(Tally.Count.values()).forEach(count -> row.add(tally.get(count)));
      row.add(versionsWritten);
      rows.add(row.toArray());
    }
    table.append(rows);
  }

  /** The latest change time that was ever loaded from a source, if the history still has it. */
  public static Optional<Time> latestChange(Store store, TableName dimension, String source) {
    Companions companions = new Companions(dimension);
    Optional<Table> log = store.describe(companions.loads());
    if (log.isEmpty() || !companions.hasEntries(store)) {
      return Optional.empty();
    }
    Names names = store.dialect().names();
    Column latest = log.get().require(LATEST);
    String sql =
        "SELECT MAX(%s) FROM %s WHERE LOWER(%s) = LOWER(?)"
            .formatted(
                names.quote(latest.name()),
                names.quote(log.get().name()),
                names.quote(log.get().require(SOURCE).name()));
    return Optional.ofNullable(
        (Time) Scans.list(store, new Query(sql, List.of(source)), List.of(latest)).get(0)[0]);
  }
}
