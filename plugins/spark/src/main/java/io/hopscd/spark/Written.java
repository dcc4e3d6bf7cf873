package io.hopscd.spark;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.iceberg.DataFile;

/**
 * What a task hands to the driver: the names and statistics of its files, and counts.
 *
 * @param updates stored versions as they are to become
 * @param snapshots for each snapshot of the load, in their order
 */
record Written(
    List<DataFile> entries,
    List<DataFile> inserts,
    List<DataFile> updates,
    LoadResult result,
    long highestKey,
    List<SnapshotCounts> snapshots)
    implements Serializable {

  /** Its rows, the keys that were there before it, and how many of those it lacks. */
  record SnapshotCounts(long rows, long before, long dropped) implements Serializable {}

  static List<DataFile> files(List<Written> all, Function<Written, List<DataFile>> kind) {
    return all.stream().map(kind).flatMap(List::stream).toList();
  }

  boolean isEmpty() {
    return entries.isEmpty() && inserts.isEmpty() && updates.isEmpty();
  }
}
