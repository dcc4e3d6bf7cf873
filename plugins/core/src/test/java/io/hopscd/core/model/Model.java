package io.hopscd.core.model;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.ScdType;
import io.hopscd.core.definition.Source;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.version.Role;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The history that a set of changes must give, computed the slow way: the state is looked up anew
 * for every unit of time. It shares nothing with the product but the parsed definition.
 */
public final class Model {
  private final Definition definition;
  private final TableConventions table;
  private final KnownChanges known;
  private final List<String> sources;
  private final ZoneId zone;
  private LocalDateTime adoptedUpTo = LocalDateTime.MIN;

  /** For changes with clock times. */
  public Model(Definition definition) {
    this(definition, ZoneOffset.UTC);
  }

  /** For changes with instants, whose days are those of the zone. */
  public Model(Definition definition, ZoneId zone) {
    this(definition, zone, new KnownChanges(definition));
  }

  Model(Definition definition, ZoneId zone, KnownChanges known) {
    this.definition = definition;
    this.zone = zone;
    table = definition.conventions();
    this.known = known;
    sources = definition.sources().stream().map(Source::name).toList();
  }

  /** Returns the number of rows for the error hop. */
  public int load(List<Change> changes) {
    return known.load(changes);
  }

  /** The table has forgotten what snapshots said up to then, and whether a NULL was delivered. */
  public void adopt(LocalDateTime upTo) {
    adoptedUpTo = upTo;
  }

  public Set<String> keys() {
    return known.keys();
  }

  /** The live rows by key and time. */
  public List<Map<String, String>> history() {
    return keys().stream().flatMap(key -> history(key).stream()).toList();
  }

  private static final class Span {
    LocalDateTime start;
    LocalDateTime end;
    boolean marker;
    final List<Change> folded = new ArrayList<>();
    final Map<String, String> values = new HashMap<>();
  }

  /** Each live row maps its columns, less keys and stamps of the load, to text. */
  public List<Map<String, String>> history(String key) {
    List<Change> changes = changesOf(key);
    List<Span> spans = spans(changes);
    List<Map<String, String>> rows = new ArrayList<>();
    for (Span span : spans) {
      Map<String, String> row = new TreeMap<>();
      String[] parts = key.split("/");
      for (int i = 0; i < parts.length; i++) {
        row.put(definition.keys().get(i).name(), parts[i]);
      }
      definition.attributes().forEach(attribute -> describe(row, attribute, span, changes));
      boolean low = rows.isEmpty() && table.lowDate() != null;
      put(row, Role.START, low ? table.lowDate() : span.start);
      put(row, Role.END, span.end == null ? table.highDate() : endBefore(span.end));
      put(row, Role.VERSION, rows.size() + 1);
      put(row, Role.CURRENT, flag(span.end == null));
      put(row, Role.DELETED, flag(span.marker));
      put(row, Role.FIRST_CHANGE, span.folded.get(0).time());
      put(row, Role.LAST_CHANGE, span.folded.get(span.folded.size() - 1).time());
      put(row, Role.SOURCE, recordSource(span.folded.stream().map(Change::source).toList()));
      rows.add(row);
    }
    return rows;
  }

  private List<Span> spans(List<Change> changes) {
    List<Span> spans = new ArrayList<>();
    for (LocalDateTime unit : units(changes)) {
      List<Change> past = upTo(changes, unit);
      Span last = spans.isEmpty() ? null : spans.get(spans.size() - 1);
      Span open = last != null && last.end == null ? last : null;
      boolean alive = isAlive(past);
      if (!definition.isVersioned()) {
        open = open == null && past.stream().anyMatch(c -> !c.delete()) ? begin(spans, unit) : open;
        if (open != null) {
          open.marker = !alive;
        }
      } else if (alive
          ? open == null || open.marker || differs(open, past)
          : open != null && !open.marker) {
        if (open != null) {
          open.end = unit;
        }
        open = alive || table.markerRows() ? begin(spans, unit) : null;
        if (open != null && !alive) {
          open.marker = true;
          open.values.putAll(last.values);
        }
      }
      boolean follows = alive || (open != null && !definition.isVersioned());
      if (follows || (open != null && open.start.equals(unit))) {
        past.stream()
            .filter(change -> truncate(change.time()).equals(unit) && leavesATrace(change, past))
            .forEach(open.folded::add);
      }
      for (Attribute attribute : follows ? definition.attributes() : List.<Attribute>of()) {
        if (open.start.equals(unit) || attribute.type() == ScdType.TYPE_1_IN_VERSION) {
          open.values.put(attribute.name(), state(attribute, past));
        }
      }
    }
    return spans;
  }

  private static Span begin(List<Span> spans, LocalDateTime unit) {
    Span span = new Span();
    span.start = unit;
    spans.add(span);
    return span;
  }

  private boolean differs(Span span, List<Change> past) {
    return definition.attributes().stream()
        .filter(a -> a.type() == ScdType.TYPE_2 || a.type() == ScdType.TYPE_6)
        .anyMatch(a -> !same(a, span.values.get(a.name()), state(a, past)));
  }

  private void describe(
      Map<String, String> row, Attribute attribute, Span span, List<Change> changes) {
    List<String> succession = new ArrayList<>(Arrays.asList(null, null));
    for (LocalDateTime unit : units(changes)) {
      String value = state(attribute, upTo(changes, unit));
      if (!same(attribute, succession.get(0), value)) {
        succession.add(0, value);
      }
      succession.set(0, value);
    }
    row.put(
        attribute.name(),
        switch (attribute.type()) {
          case TYPE_0 -> firstValue(attribute, changes);
          case TYPE_1, TYPE_3 -> succession.get(0);
          case TYPE_1_IN_VERSION, TYPE_2, TYPE_6 -> span.values.get(attribute.name());
        });
    row.put(attribute.currentColumn(), succession.get(0));
    row.put(attribute.previousColumn(), succession.get(1));
    row.remove("");
  }

  private String firstValue(Attribute attribute, List<Change> changes) {
    return changes.stream()
        .filter(change -> change.values().containsKey(attribute.name()))
        .findFirst()
        .map(
            first ->
                first.values().get(attribute.name()) != null || first.time().isAfter(adoptedUpTo)
                    ? first.values().get(attribute.name())
                    : firstValue(
                        attribute,
                        changes.stream()
                            .filter(change -> change.time().isAfter(adoptedUpTo))
                            .toList()))
        .orElse(null);
  }

  String state(Attribute attribute, List<Change> past) {
    return attribute.hasPrecedence()
        ? attribute.sources().stream()
            .map(source -> replacedBy(source, attribute, past))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null)
        : latest(attribute, past);
  }

  /** Under a precedence, a source replaces only what it said itself. */
  private String replacedBy(String source, Attribute attribute, List<Change> past) {
    return latest(
        attribute,
        past.stream()
            .filter(change -> !attribute.hasPrecedence() || change.source().equals(source))
            .toList());
  }

  private String latest(Attribute attribute, List<Change> past) {
    return past.stream()
        .filter(change -> sets(change, attribute, past))
        .max(
            Comparator.comparing(Change::time)
                .thenComparing(change -> -rank(change))
                .thenComparing(Change::sequence))
        .filter(change -> !change.delete())
        .map(change -> change.values().get(attribute.name()))
        .orElse(null);
  }

  /** A delete clears what its source had sent for the key, and what its input has fields for. */
  private boolean sets(Change change, Attribute attribute, List<Change> past) {
    Source source = definition.sources().get(rank(change));
    if (!change.delete() || source.endsKey()) {
      return change.values().containsKey(attribute.name());
    }
    boolean hasField =
        !source.snapshots()
            && attribute.mayComeFrom(source)
            && !change.lacking().contains(attribute.name());
    return hasField
        || earlierOfItsSource(change, past)
            .anyMatch(earlier -> earlier.values().containsKey(attribute.name()));
  }

  private static Stream<Change> earlierOfItsSource(Change change, List<Change> past) {
    return past.stream()
        .takeWhile(other -> other != change)
        .filter(other -> other.source().equals(change.source()));
  }

  boolean isAlive(List<Change> past) {
    Map<String, Change> latest = new HashMap<>();
    past.forEach(change -> latest.put(change.source(), change));
    return past.stream().anyMatch(change -> !change.delete())
        && latest.values().stream()
            .noneMatch(change -> change.delete() && definition.source(change.source()).endsKey());
  }

  /** In order of time, source and sequence. */
  public List<Change> changesOf(String key) {
    List<Change> changes = known.of(key);
    changes.sort(
        Comparator.comparing(Change::time)
            .thenComparing(this::rank)
            .thenComparing(Change::sequence));
    return changes;
  }

  /**
   * Whether a change counts for the first change, latest change and record source. A row that
   * repeats the snapshot before it counts only if it alters a value. At one instant the first
   * source speaks last.
   */
  private boolean leavesATrace(Change change, List<Change> past) {
    boolean repeats =
        definition.sources().get(rank(change)).snapshots()
            && !change.delete()
            && earlierOfItsSource(change, past)
                .reduce((earlier, later) -> later)
                .filter(
                    last -> last.time().isAfter(adoptedUpTo) || !change.time().isAfter(adoptedUpTo))
                .filter(last -> !last.delete() && last.values().equals(change.values()))
                .isPresent();
    if (!repeats) {
      return true;
    }
    List<Change> applied =
        past.stream()
            .filter(
                other ->
                    other.time().isBefore(change.time())
                        || (other.time().equals(change.time()) && rank(other) > rank(change)))
            .toList();
    return definition.attributes().stream()
        .filter(attribute -> change.values().containsKey(attribute.name()))
        .anyMatch(
            attribute ->
                !Objects.equals(
                    replacedBy(change.source(), attribute, applied),
                    change.values().get(attribute.name())));
  }

  private int rank(Change change) {
    return sources.indexOf(change.source());
  }

  private List<LocalDateTime> units(List<Change> changes) {
    return changes.stream().map(change -> truncate(change.time())).distinct().toList();
  }

  List<Change> upTo(List<Change> changes, LocalDateTime unit) {
    return changes.stream().filter(change -> !truncate(change.time()).isAfter(unit)).toList();
  }

  ChronoUnit unit() {
    return switch (table.unit()) {
      case MICROSECOND -> ChronoUnit.MICROS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case SECOND -> ChronoUnit.SECONDS;
      case DAY -> ChronoUnit.DAYS;
    };
  }

  LocalDateTime truncate(LocalDateTime time) {
    return unit() == ChronoUnit.DAYS
        ? LocalDate.ofInstant(time.toInstant(ZoneOffset.UTC), zone).atStartOfDay()
        : time.truncatedTo(unit());
  }

  private LocalDateTime endBefore(LocalDateTime next) {
    return table.inclusive() ? next.minus(1, unit()) : next;
  }

  private static boolean same(Attribute attribute, String left, String right) {
    if (left == null || right == null) {
      return left == null && right == null;
    }
    return switch (attribute.comparison()) {
      case EXACT -> left.equals(right);
      case IGNORE_CASE -> left.equalsIgnoreCase(right);
      case IGNORE_BLANKS -> left.trim().equals(right.trim());
      case IGNORE_CASE_AND_BLANKS -> left.trim().equalsIgnoreCase(right.trim());
    };
  }

  private String recordSource(List<String> names) {
    return switch (table.sourceChoice()) {
      case FIRST -> names.get(0);
      case LAST -> names.get(names.size() - 1);
      case DISTINCT_LIST -> names.stream().distinct().collect(joining(","));
    };
  }

  private String flag(boolean value) {
    return switch (table.flagStyle()) {
      case BOOLEAN -> String.valueOf(value);
      case Y_N -> value ? "Y" : "N";
      case ONE_ZERO -> value ? "1" : "0";
      case TRUE_FALSE -> value ? "True" : "False";
    };
  }

  private void put(Map<String, String> row, Role role, Object value) {
    if (table.columns().containsKey(role)) {
      row.put(table.columns().get(role), Notation.text(value));
    }
  }
}
