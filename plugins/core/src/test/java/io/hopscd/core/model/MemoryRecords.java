package io.hopscd.core.model;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.Erasures;
import io.hopscd.core.journal.SnapshotRecord;
import io.hopscd.core.load.LoadRecords;
import io.hopscd.core.load.LogEntry;
import io.hopscd.core.load.Removals;
import io.hopscd.core.load.StoredState;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import java.util.BitSet;
import java.util.List;

/** What a {@link MemoryStorage} keeps beside its journal, and removes from it. */
final class MemoryRecords implements LoadRecords, Removals {
  private final MemoryTables tables;
  private final StoredState state;
  private final Dimension dimension;
  private final Erasures erasures = new Erasures("salt");

  MemoryRecords(MemoryTables tables, StoredState state, Dimension dimension) {
    this.tables = tables;
    this.state = state;
    this.dimension = dimension;
    tables.erased.forEach(erasures::add);
  }

  @Override
  public List<Logged> loads() {
    return tables.loads;
  }

  @Override
  public List<SnapshotRecord> snapshots() {
    return tables.snapshots;
  }

  @Override
  public BitSet unclearLoads() {
    return tables.unclearLoads;
  }

  @Override
  public Erasures erasures() {
    return erasures;
  }

  @Override
  public void log(LogEntry entry) {
    tables.loads.add(new Logged(entry.load(), entry.task(), entry.startedAt(), Times.now()));
  }

  @Override
  public void addSnapshots(List<SnapshotRecord> records) {
    tables.snapshots.addAll(records);
  }

  @Override
  public void addErasures(List<Erasures.Erased> erased, long load) {
    tables.erased.addAll(erased);
  }

  @Override
  public void prepareErasure() {}

  @Override
  public List<Object[]> keysWithRows(List<Object[]> keys) {
    return keys.stream().filter(tables.rows::containsKey).toList();
  }

  @Override
  public Counts erase(List<Object[]> keys) {
    long rows = tables.allRows().size();
    long entries = tables.allEntries().size();
    keys.forEach(tables.rows::remove);
    keys.forEach(tables.journal::remove);
    state.setHasVersions(tables.hasVersions());
    return new Counts(rows - tables.allRows().size(), entries - tables.allEntries().size());
  }

  @Override
  public void drop(List<Object[]> dropped) {
    Entries entries = dimension.entries();
    for (Object[] entry : dropped) {
      tables
          .journal
          .get(Values.pick(entry, entries.keys()))
          .removeIf(
              stored ->
                  stored.get(Entries.LOAD_COLUMN).equals(entries.load(entry))
                      && Values.same(stored.get(Entries.TIME_COLUMN), entries.time(entry)));
    }
  }
}
