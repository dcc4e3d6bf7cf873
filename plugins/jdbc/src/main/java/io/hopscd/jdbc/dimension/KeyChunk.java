package io.hopscd.jdbc.dimension;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.table.KeyedRows;
import io.hopscd.jdbc.versions.VersionTable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a load was sent for a chunk of keys, and what is stored for them. */
final class KeyChunk implements AutoCloseable {
  private final StoredDimension stored;
  private final List<List<@Nullable Object[]>> delivered;
  private final List<@Nullable Object[]> keys;

  /** For each key, from when on its versions are read; null to read them all. */
  private final @Nullable List<Time> times;

  private KeyedRows journals = KeyedRows.none();
  private KeyedRows versions = KeyedRows.none();

  /**
   * One key.
   *
   * @param earliestEnd rows that end before this may not have been read; null if all were
   */
  record Key(
      @Nullable Object[] key,
      List<@Nullable Object[]> delivered,
      List<@Nullable Object[]> journal,
      List<@Nullable Object[]> rows,
      @Nullable Time earliestEnd) {
    /** Takes out the versions that are stored as they are, and were therefore not read. */
    void dropUnread(List<@Nullable Object[]> wanted, Layout layout) {
      Predicate<@Nullable Object[]> isOld =
          row ->
              earliestEnd != null
                  && layout.get(row, Role.END) instanceof Time end
                  && Times.before(end, earliestEnd);
      if (!rows.isEmpty() && rows.stream().noneMatch(isOld)) {
        wanted.removeIf(isOld);
      }
    }
  }

  /** {@code tailsSuffice} if no change can touch a version that ended before it. */
  KeyChunk(StoredDimension stored, List<List<@Nullable Object[]>> delivered, boolean tailsSuffice) {
    this.stored = stored;
    this.delivered = delivered;
    int[] places = stored.dimension().entries().keys();
    keys = delivered.stream().map(rows -> Values.pick(rows.get(0), places)).toList();
    times =
        tailsSuffice && stored.history().hadRows()
            ? delivered.stream().map(this::earliestUnit).toList()
            : null;
  }

  private Time earliestUnit(List<@Nullable Object[]> changes) {
    Dimension dimension = stored.dimension();
    return dimension.unitOf(
        changes.stream().map(dimension.entries()::time).min(Times::compare).orElseThrow());
  }

  int size() {
    return keys.size();
  }

  void read() {
    journals = stored.journal().read(keys);
    versions =
        times == null ? stored.history().read(keys) : stored.history().readTails(keys, times);
  }

  void forEach(Consumer<Key> taker) {
    VersionTable history = stored.history();
    for (int i = 0; i < keys.size(); i++) {
      Time earliestEnd = times == null ? null : history.earliestEnd(times.get(i));
      taker.accept(
          new Key(
              keys.get(i),
              delivered.get(i),
              journals.take(i),
              history.take(versions, i),
              earliestEnd));
    }
  }

  @Override
  public void close() {
    journals.close();
    versions.close();
  }
}
