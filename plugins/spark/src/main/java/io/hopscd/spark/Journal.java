package io.hopscd.spark;

import static org.apache.spark.sql.functions.col;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * The rows of the journal that count: those of committed loads. A row without a key records that a
 * source had a snapshot at its time.
 */
final class Journal {
  static final String SUFFIX = "_journal";
  static final String SOURCE = "scd_source";
  static final String KIND = "scd_kind";
  static final String LOAD = "scd_load";

  private final Dataset<Row> rows;
  private final Shuffled shuffled;

  Journal(IcebergTable table, State state, Shuffled shuffled) {
    this.shuffled = shuffled;
    Column counts = col(LOAD).leq(state.committed());
    if (!state.abandoned().isEmpty()) {
      counts = counts.and(functions.not(col(LOAD).isInCollection(state.abandoned())));
    }
    rows = shuffled.ofJournal(table.read().filter(counts));
  }

  Dataset<Row> entries() {
    return rows.filter(shuffled.keys()[0].isNotNull());
  }

  List<SnapshotTime> snapshots() {
    return SnapshotTime.collect(rows.filter(shuffled.keys()[0].isNull()), shuffled);
  }
}
