package io.hopscd.jdbc.journal;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.ManagedTable;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The facts that belong to a journal as a whole: its format, its definition and its counters. */
public final class State {
  private static final String FORMAT = "format";
  private static final String LOADS = "loads";
  private static final String HIGHEST_KEY = "highest surrogate key";
  private static final String HAS_VERSIONS = "has versions";
  private static final String EMPTY_JOURNAL = "journal is empty";
  private static final String ADOPTED_UP_TO = "adopted up to";

  private final Store store;
  private final ManagedTable table;
  private final Map<String, String> saved = new TreeMap<>();
  private final Map<String, String> facts = new TreeMap<>();

  public State(Store store, TableName name, Optional<Table> existing) {
    this.store = store;
    table =
        ManagedTable.of(
            store,
            name,
            List.of(
                new Field("fact", ValueType.of(Kind.TEXT, 250)),
                new Field("setting", ValueType.TEXT)),
            existing);
    table.readAll().forEach(row -> saved.put(String.valueOf(row[0]), String.valueOf(row[1])));
    facts.putAll(saved);
    String format = facts.getOrDefault(FORMAT, Entries.FORMAT);
    if (!format.equals(Entries.FORMAT)) {
      throw new HistoryException(
          "Table %s says that the journal has format %s, but this release knows format %s. Install a"
                  .formatted(name, format, Entries.FORMAT)
              + " newer Hop SCD.");
    }
  }

  public ManagedTable table() {
    return table;
  }

  public Map<String, String> facts() {
    return facts;
  }

  public boolean isBlank() {
    return !facts.containsKey(FORMAT);
  }

  /** Surrogate keys and load numbers are never given out twice, so those counters stay. */
  public void startOver() {
    facts.keySet().retainAll(Set.of(LOADS, HIGHEST_KEY));
  }

  public long nextLoad() {
    long load = Long.parseLong(facts.getOrDefault(LOADS, "0")) + 1;
    facts.put(LOADS, Long.toString(load));
    return load;
  }

  public long highestKey() {
    return Long.parseLong(facts.getOrDefault(HIGHEST_KEY, "0"));
  }

  public void raiseHighestKey(long key) {
    facts.put(HIGHEST_KEY, Long.toString(Math.max(key, highestKey())));
  }

  /** Whether the last load left the journal empty, as an empty first snapshot does. */
  public boolean hasEmptyJournal() {
    return Boolean.parseBoolean(facts.get(EMPTY_JOURNAL));
  }

  public void setEmptyJournal(boolean empty) {
    facts.put(EMPTY_JOURNAL, Boolean.toString(empty));
  }

  public boolean hasVersions() {
    return Boolean.parseBoolean(facts.get(HAS_VERSIONS));
  }

  public void setHasVersions(boolean has) {
    facts.put(HAS_VERSIONS, Boolean.toString(has));
  }

  /** Where times are instants it is written in UTC. */
  public @Nullable Time adoptedUpTo(ValueType changeTime) {
    String text = facts.get(ADOPTED_UP_TO);
    if (text == null) {
      return null;
    }
    return Times.of(LocalDateTime.parse(text), changeTime.zoned());
  }

  public void setAdoptedUpTo(Time time, ValueType changeTime) {
    facts.put(ADOPTED_UP_TO, Times.local(changeTime.conformInOrder(time)).toString());
  }

  public void save() {
    facts.put(FORMAT, Entries.FORMAT);
    List<@Nullable Object[]> rows = new ArrayList<>();
    boolean sameNames = facts.keySet().equals(saved.keySet());
    facts.forEach(
        (fact, setting) -> {
          if (!sameNames || !setting.equals(saved.get(fact))) {
            rows.add(new Object[] {fact, setting});
          }
        });
    if (sameNames) {
      List<Column> columns = table.columns();
      store.update(table.name(), columns.subList(0, 1), columns.subList(1, 2), rows);
    } else {
      table.clear();
      table.append(rows);
    }
  }

  /** The definition in the zone that a dimension was first loaded in, if it has been. */
  public static Definition inStoredZone(Store store, TableName dimension, Definition definition) {
    TableName name = new Companions(dimension).state();
    Optional<Table> table = store.describe(name).filter(found -> found.find("fact").isPresent());
    return Signature.inStoredZone(new State(store, name, table).facts, definition);
  }
}
