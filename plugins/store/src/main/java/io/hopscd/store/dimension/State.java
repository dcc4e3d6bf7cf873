package io.hopscd.store.dimension;

import io.hopscd.store.Store;
import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.Table;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.dimension.Entries;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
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

  State(Store store, TableName name, Optional<Table> existing) {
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

  ManagedTable table() {
    return table;
  }

  Map<String, String> facts() {
    return facts;
  }

  boolean isBlank() {
    return !facts.containsKey(FORMAT);
  }

  /** Surrogate keys and load numbers are never given out twice, so those counters stay. */
  void startOver() {
    facts.keySet().retainAll(Set.of(LOADS, HIGHEST_KEY));
  }

  long nextLoad() {
    long load = Long.parseLong(facts.getOrDefault(LOADS, "0")) + 1;
    facts.put(LOADS, Long.toString(load));
    return load;
  }

  long highestKey() {
    return Long.parseLong(facts.getOrDefault(HIGHEST_KEY, "0"));
  }

  void raiseHighestKey(long key) {
    facts.put(HIGHEST_KEY, Long.toString(Math.max(key, highestKey())));
  }

  /** Whether the last load left the journal empty, as an empty first snapshot does. */
  boolean hasEmptyJournal() {
    return Boolean.parseBoolean(facts.get(EMPTY_JOURNAL));
  }

  void setEmptyJournal(boolean empty) {
    facts.put(EMPTY_JOURNAL, Boolean.toString(empty));
  }

  boolean hasVersions() {
    return Boolean.parseBoolean(facts.get(HAS_VERSIONS));
  }

  void setHasVersions(boolean has) {
    facts.put(HAS_VERSIONS, Boolean.toString(has));
  }

  /** Where times are instants it is written in UTC. */
  @Nullable Date adoptedUpTo(ValueType changeTime) {
    String text = facts.get(ADOPTED_UP_TO);
    if (text == null) {
      return null;
    }
    LocalDateTime time = LocalDateTime.parse(text);
    return changeTime.zoned() ? Times.of(time.atOffset(ZoneOffset.UTC)) : Times.of(time);
  }

  void setAdoptedUpTo(Date time, ValueType changeTime) {
    facts.put(
        ADOPTED_UP_TO,
        (changeTime.zoned() ? Times.utc(time).toLocalDateTime() : Times.local(time)).toString());
  }

  void save() {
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
}
