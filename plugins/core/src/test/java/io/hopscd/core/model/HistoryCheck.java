package io.hopscd.core.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.version.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a table from load to load. Its rows are maps from column to {@link Notation#text}. */
public final class HistoryCheck {
  private final Definition definition;
  private final Map<Role, String> columns;
  private final Model model;
  private final Map<String, String> businessKeys = new HashMap<>();
  private final Map<String, String> durableKeys = new HashMap<>();

  public HistoryCheck(Definition definition) {
    this.definition = definition;
    columns = definition.conventions().columns();
    model = new Model(definition);
  }

  /** Asserts that after one more load the table is the model's, and that no key has moved. */
  public void afterLoad(List<Change> changes, List<Map<String, String>> table) {
    List<Map<String, String>> expected = model.load(changes).history();
    List<Map<String, String>> live = live(definition, table);
    if (!definition.isVersioned()) {
      // Without a range to empty, the row of a key that a correction took back can only be void.
      Set<String> keys = expected.stream().map(row -> row.get("k")).collect(Collectors.toSet());
      live.removeIf(row -> !keys.contains(row.get("k")) && isVoid(row));
    }
    assertThat(live.stream().map(this::withoutLoadFacts)).containsExactlyElementsOf(expected);
    for (Map<String, String> row : table) {
      if (isRetired(definition, row)) {
        assertThat(isSet(definition, row, Role.CURRENT)).isFalse();
        assertThat(row.getOrDefault(columns.getOrDefault(Role.VERSION, ""), "0")).isEqualTo("0");
      }
    }
    if (columns.containsKey(Role.SURROGATE_KEY)) {
      checkKeys(table);
    }
  }

  private boolean isVoid(Map<String, String> row) {
    return columns.containsKey(Role.DELETED)
        ? isSet(definition, row, Role.DELETED)
        : definition.attributes().stream().allMatch(attribute -> row.get(attribute.name()) == null);
  }

  private void checkKeys(List<Map<String, String>> table) {
    Map<String, String> now = new HashMap<>();
    table.forEach(row -> now.put(row.get(columns.get(Role.SURROGATE_KEY)), row.get("k")));
    assertThat(now).hasSameSizeAs(table).doesNotContainKey(null);
    assertThat(now.entrySet().containsAll(businessKeys.entrySet()))
        .as("%s in %s", businessKeys, now)
        .isTrue();
    businessKeys.putAll(now);
    if (columns.containsKey(Role.DURABLE_KEY)) {
      for (Map<String, String> row : table) {
        String durable = row.get(columns.get(Role.DURABLE_KEY));
        assertThat(now).containsEntry(durable, row.get("k"));
        assertThat(durableKeys.computeIfAbsent(row.get("k"), key -> durable)).isEqualTo(durable);
      }
    }
  }

  private Map<String, String> withoutLoadFacts(Map<String, String> row) {
    Map<String, String> rest = new TreeMap<>(row);
    Stream.of(Role.SURROGATE_KEY, Role.DURABLE_KEY, Role.INSERTED_AT, Role.UPDATED_AT)
        .forEach(role -> rest.remove(columns.getOrDefault(role, "")));
    return rest;
  }

  /** By key and time, without retired rows and the unknown row. */
  public static List<Map<String, String>> live(
      Definition definition, List<Map<String, String>> table) {
    String start = definition.conventions().columns().getOrDefault(Role.START, "");
    Comparator<Map<String, String>> byKey =
        Comparator.comparing(
            row ->
                definition.keys().stream().map(key -> row.get(key.name())).collect(joining("\0")));
    return table.stream()
        .filter(
            row -> row.get(definition.keys().get(0).name()) != null && !isRetired(definition, row))
        .sorted(byKey.thenComparing(row -> row.getOrDefault(start, "")))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static boolean isRetired(Definition definition, Map<String, String> row) {
    Map<Role, String> columns = definition.conventions().columns();
    String end = row.get(columns.getOrDefault(Role.END, ""));
    return end != null
        && end.compareTo(row.get(columns.get(Role.START)))
            < (definition.conventions().inclusive() ? 0 : 1);
  }

  public static boolean isSet(Definition definition, Map<String, String> row, Role flag) {
    String column = definition.conventions().columns().get(flag);
    return column != null && Set.of("true", "True", "Y", "1").contains(row.get(column));
  }

  public static List<Map<String, String>> named(
      List<String> columns, List<? extends List<?>> rows) {
    List<Map<String, String>> named = new ArrayList<>();
    for (List<?> row : rows) {
      Map<String, String> values = new TreeMap<>();
      for (int i = 0; i < columns.size(); i++) {
        values.put(columns.get(i), Notation.text(row.get(i)));
      }
      named.add(values);
    }
    return named;
  }
}
