package io.hopscd.core.model;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each step has done to a dimension. The history after any step is made anew from those that
 * count then. Steps are numbered by the test, from 1.
 */
final class LoadLog {
  static final int NOW = Integer.MAX_VALUE;

  private record Snapshot(String source, LocalDateTime time) {}

  /** A load has only what it brought or corrected, with the fields that it took over. */
  private record Step(
      List<Change> changes,
      Map<Snapshot, Map<String, Optional<Change>>> snapshots,
      Change withdrawn,
      int undoes) {}

  private final Definition definition;
  private final ZoneId zone;
  private final NavigableMap<Integer, Step> steps = new TreeMap<>();
  private final Set<String> erased = new HashSet<>();
  private LocalDateTime horizon = LocalDateTime.MIN;

  /** The steps and the keys that had anything before the horizon when that was set. */
  private final Set<Integer> compactedSteps = new HashSet<>();

  private final Set<String> compactedKeys = new HashSet<>();

  LoadLog(Definition definition, ZoneId zone) {
    this.definition = definition;
    this.zone = zone;
  }

  Model modelAfter(int step) {
    return new Model(definition, zone, replay(step));
  }

  private KnownChanges replay(int last) {
    KnownChanges known = new KnownChanges(definition);
    steps.forEach(
        (number, step) -> {
          if (counts(number, last)) {
            apply(step, known);
          }
        });
    known.changes.values().removeIf(change -> erased.contains(change.key()));
    known
        .snapshots
        .values()
        .forEach(byTime -> byTime.values().forEach(rows -> rows.keySet().removeAll(erased)));
    return known;
  }

  private static void apply(Step step, KnownChanges known) {
    step.changes().forEach(change -> known.changes.put(change.identity(), change));
    step.snapshots()
        .forEach(
            (snapshot, rows) ->
                known.snapshots.get(snapshot.source()).put(snapshot.time(), new HashMap<>(rows)));
    Change withdrawn = step.withdrawn();
    if (withdrawn != null) {
      known.snapshots.get(withdrawn.source()).remove(withdrawn.time());
      known.changes.values().removeIf(change -> isWithdrawnBy(withdrawn, change));
    }
  }

  private static boolean isWithdrawnBy(Change request, Change change) {
    return change.source().equals(request.source())
        && change.key().equals(request.key())
        && change.time().equals(request.time());
  }

  boolean counts(int step, int last) {
    return step <= last
        && steps.subMap(step, false, last, true).entrySet().stream()
            .noneMatch(later -> later.getValue().undoes() == step && counts(later.getKey(), last));
  }

  List<Integer> steps() {
    return List.copyOf(steps.keySet());
  }

  boolean isUndo(int step) {
    return steps.get(step).undoes() != 0 || steps.get(step).withdrawn() != null;
  }

  boolean hasSnapshots(int step) {
    return !steps.get(step).snapshots().isEmpty();
  }

  boolean isErased(String key) {
    return erased.contains(key);
  }

  /** The changes of a load that come too late to be stored: each is a repeat or an error. */
  List<Change> shutOut(List<Change> load) {
    return load.stream()
        .filter(
            change ->
                !definition.source(change.source()).snapshots()
                    && isCompacted(change)
                    && compactedKeys.contains(change.key())
                    && !isErased(change.key()))
        .toList();
  }

  boolean isCompacted(Change change) {
    return change.time().isBefore(horizon);
  }

  boolean areAllRepeats(List<Change> changes) {
    return news(changes).changes().isEmpty();
  }

  boolean altersACompactedSnapshot(List<Change> load) {
    return news(load).snapshots().keySet().stream()
        .anyMatch(snapshot -> snapshot.time().isBefore(horizon));
  }

  void load(int step, List<Change> load) {
    List<Change> stored = new ArrayList<>(load);
    stored.removeAll(shutOut(load));
    steps.put(step, news(stored));
  }

  private Step news(List<Change> load) {
    KnownChanges before = replay(NOW);
    KnownChanges after = replay(NOW);
    after.load(load.stream().filter(change -> !isErased(change.key())).toList());
    Map<Snapshot, Map<String, Optional<Change>>> snapshots = new HashMap<>();
    for (Snapshot each :
        load.stream()
            .filter(after::isOfSnapshot)
            .map(row -> new Snapshot(row.source(), row.time()))
            .distinct()
            .toList()) {
      Map<String, Optional<Change>> earlier = before.snapshots.get(each.source()).get(each.time());
      Map<String, Optional<Change>> rows = after.snapshots.get(each.source()).get(each.time());
      if (earlier == null || !valuesOf(earlier).equals(valuesOf(rows)) || wasBroughtBack(each)) {
        snapshots.put(each, rows);
      }
    }
    return new Step(
        after.changes.values().stream()
            .filter(change -> !repeats(change, before.changes.get(change.identity())))
            .toList(),
        snapshots,
        null,
        0);
  }

  private static Map<String, Optional<Map<String, String>>> valuesOf(
      Map<String, Optional<Change>> rows) {
    return rows.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, row -> row.getValue().map(Change::values)));
  }

  /** A delete that clears attributes says more if its input has more fields. */
  private boolean repeats(Change change, Change earlier) {
    Source source = definition.source(change.source());
    return earlier != null
        && change.delete() == earlier.delete()
        && change.values().equals(earlier.values())
        && (!change.delete()
            || source.endsKey()
            || definition.attributes().stream()
                .filter(attribute -> attribute.mayComeFrom(source))
                .map(Attribute::name)
                .allMatch(
                    name -> change.lacking().contains(name) == earlier.lacking().contains(name)));
  }

  /**
   * Whether the last delivery of a snapshot is undone. Before the horizon that no longer matters.
   */
  private boolean wasBroughtBack(Snapshot snapshot) {
    return !snapshot.time().isBefore(horizon)
        && steps.descendingKeySet().stream()
            .filter(step -> steps.get(step).snapshots().containsKey(snapshot))
            .limit(1)
            .anyMatch(step -> !counts(step, NOW));
  }

  /** Whether the change, or the snapshot that it is a part of, counts now. */
  boolean has(Change request) {
    KnownChanges known = replay(NOW);
    return known.snapshots.get(request.source()).containsKey(request.time())
        || known.changes.values().stream().anyMatch(change -> isWithdrawnBy(request, change));
  }

  void withdraw(int step, Change request) {
    steps.put(step, new Step(List.of(), Map.of(), request, 0));
  }

  /** Returns false, and does nothing, if the horizon forbids it. */
  boolean undo(int step, int target) {
    steps.put(step, new Step(List.of(), Map.of(), null, target));
    if (!reaches(step - 1)) {
      steps.remove(step);
    }
    return steps.containsKey(step);
  }

  /** Whether all that was compacted counted after a step as it does now. */
  boolean reaches(int step) {
    return compactedSteps.stream().allMatch(each -> counts(each, step) == counts(each, NOW));
  }

  void erase(String key) {
    erased.add(key);
  }

  void compact(LocalDateTime before) {
    horizon = before.isAfter(horizon) ? before : horizon;
    KnownChanges known = replay(NOW);
    known.keys().stream()
        .filter(key -> known.of(key).stream().anyMatch(this::isCompacted))
        .forEach(compactedKeys::add);
    steps.forEach(
        (number, step) -> {
          if (step.snapshots().keySet().stream()
                  .anyMatch(snapshot -> snapshot.time().isBefore(horizon))
              || Stream.concat(step.changes().stream(), Stream.ofNullable(step.withdrawn()))
                  .anyMatch(
                      change ->
                          isCompacted(change)
                              && (known.isOfSnapshot(change) || !isErased(change.key())))) {
            compactedSteps.add(number);
          }
        });
  }
}
