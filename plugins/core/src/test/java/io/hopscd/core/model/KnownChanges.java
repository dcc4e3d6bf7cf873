package io.hopscd.core.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Everything that was loaded, with corrections applied. It keeps every row of every snapshot. */
final class KnownChanges {
  private final Definition definition;
  final Map<List<Object>, Change> changes = new HashMap<>();

  /** By source, time and key. A row that could not be read is empty. */
  final Map<String, TreeMap<LocalDateTime, Map<String, Optional<Change>>>> snapshots =
      new HashMap<>();

  private int rejected;

  KnownChanges(Definition definition) {
    this.definition = definition;
    definition.sources().forEach(source -> snapshots.put(source.name(), new TreeMap<>()));
  }

  /** Returns the number of rows for the error hop. */
  int load(List<Change> load) {
    rejected = 0;
    Map<List<Object>, List<Change>> groups =
        load.stream()
            .collect(
                groupingBy(
                    change ->
                        isOfSnapshot(change)
                            ? List.of(change.source(), change.time())
                            : change.identity()));
    for (List<Change> group : groups.values()) {
      Change first = group.get(0);
      if (isOfSnapshot(first)) {
        loadSnapshot(first.source(), first.time(), group);
      } else if (first.key() != null) {
        read(group)
            .ifPresent(change -> changes.merge(change.identity(), change, KnownChanges::corrected));
      }
    }
    return rejected;
  }

  boolean isOfSnapshot(Change change) {
    return definition.source(change.source()).snapshots();
  }

  /** It replaces an earlier delivery, except in the rows that cannot be read now. */
  private void loadSnapshot(String source, LocalDateTime time, List<Change> rows) {
    Map<String, Optional<Change>> earlier = snapshots.get(source).getOrDefault(time, Map.of());
    Map<String, Optional<Change>> snapshot = new HashMap<>();
    rows.stream()
        .filter(row -> row.key() != null)
        .collect(groupingBy(Change::key))
        .forEach(
            (key, own) -> {
              Optional<Change> old = earlier.getOrDefault(key, Optional.empty());
              Optional<Change> row = read(own);
              if (row.isEmpty()) {
                snapshot.put(key, old);
              } else if (!row.get().delete()) {
                snapshot.put(key, old.map(each -> corrected(each, row.get())).or(() -> row));
              }
            });
    snapshots.get(source).put(time, snapshot);
  }

  /** What the last in sequence of some rows says, unless they are bad or contradict each other. */
  private Optional<Change> read(List<Change> rows) {
    List<Change> good = rows.stream().flatMap(row -> asStored(row).stream()).toList();
    long last = good.stream().mapToLong(Change::sequence).max().orElse(0);
    List<Change> winners = good.stream().filter(row -> row.sequence() == last).toList();
    boolean tie =
        !definition.source(rows.get(0).source()).lastRowWins()
            && winners.stream().distinct().count() > 1;
    rejected += rows.size() - good.size() + (tie ? winners.size() : 0);
    return tie ? Optional.empty() : winners.stream().reduce((earlier, later) -> later);
  }

  /** Empty if a value does not fit its column. */
  private Optional<Change> asStored(Change row) {
    Map<String, String> values = new TreeMap<>(row.values());
    for (Attribute attribute : definition.attributes()) {
      ValueType type = attribute.dataType();
      if (type != null && type.kind().isNumber() && values.get(attribute.name()) != null) {
        BigDecimal given = new BigDecimal(values.get(attribute.name()));
        BigDecimal stored = given.setScale(type.scale(), RoundingMode.HALF_UP);
        if (type.kind() == Kind.INTEGER
            ? stored.compareTo(given) != 0
            : stored.precision() > type.size()) {
          return Optional.empty();
        }
        values.put(attribute.name(), stored.toPlainString());
      }
    }
    return Optional.of(row.with(values, row.lacking()));
  }

  /** A field that the input lacks corrects nothing. */
  private static Change corrected(Change old, Change correction) {
    if (old.delete() != correction.delete()) {
      return correction;
    }
    Map<String, String> values = new TreeMap<>(old.values());
    values.keySet().retainAll(correction.lacking());
    values.putAll(correction.values());
    Set<String> lacking = new HashSet<>(old.lacking());
    lacking.retainAll(correction.lacking());
    return correction.with(values, lacking);
  }

  Set<String> keys() {
    Set<String> keys = new TreeSet<>();
    changes.values().forEach(change -> keys.add(change.key()));
    snapshots
        .values()
        .forEach(byTime -> byTime.values().forEach(rows -> keys.addAll(rows.keySet())));
    return keys;
  }

  /**
   * In no order. Each snapshot that has the key gives a change, and the first that lacks it a
   * delete. A row that could not be read says what the snapshot before it said.
   */
  List<Change> of(String key) {
    List<Change> found = new ArrayList<>(changes.values());
    found.removeIf(change -> !change.key().equals(key));
    for (Source source : definition.sources()) {
      Map<String, String> values = null;
      for (var snapshot : snapshots.get(source.name()).entrySet()) {
        boolean had = values != null;
        Optional<Change> row = snapshot.getValue().get(key);
        values = row == null ? null : row.map(Change::values).orElse(values);
        if (had || values != null) {
          found.add(
              new Change(
                  source.name(),
                  key,
                  snapshot.getKey(),
                  0,
                  values == null,
                  requireNonNullElse(values, Map.of())));
        }
      }
    }
    return found;
  }
}
