package io.hopscd.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.model.Trial.Trait;
import io.hopscd.core.version.Role;
import io.hopscd.timeline.HistoryException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Takes each step on a table and in its model, and asserts that both refuse the same ones. */
public final class ModelledDimension {
  final MemoryDimension table;
  final Definition definition;
  final LoadLog log;

  private final String name;
  private final Trial trial;
  private final HistoryCheck check;
  private final List<List<Change>> loads = new ArrayList<>();

  /** For each step that the table has logged, its number there. */
  private final Map<Integer, Long> loadNumbers = new TreeMap<>();

  private final Map<Integer, List<Map<String, String>>> histories = new HashMap<>();
  private boolean compacted;

  public ModelledDimension(String name, MemoryDimension table, Trial trial) {
    this.name = name;
    this.table = table;
    this.trial = trial;
    definition = table.definition;
    log = new LoadLog(definition, table.instants ? definition.zone() : ZoneOffset.UTC);
    check = new HistoryCheck(definition);
  }

  public void load(List<Change> load) {
    int step =
        trial.begin(
            "%s: load %s"
                .formatted(
                    name,
                    load.stream()
                        .distinct()
                        .sorted(Comparator.comparing(Change::time))
                        .map(change -> Objects.toString(change.key(), "") + " " + change)
                        .toList()));
    loads.add(load);
    List<Change> shutOut = log.shutOut(load);
    boolean allRepeat = log.areAllRepeats(shutOut);
    boolean altersSnapshot = log.altersACompactedSnapshot(load);
    try {
      table.load(load);
    } catch (HistoryException refusal) {
      if (!refusal.getMessage().contains("compacted before")
          || !(altersSnapshot || (!allRepeat && !table.hasErrorHop))) {
        throw refusal;
      }
      trial.note(Trait.ERROR_BEFORE_THE_HORIZON, true);
      return;
    }
    assertThat(altersSnapshot).as("a snapshot before the horizon was stored").isFalse();
    if (table.errors().stream().anyMatch(error -> error.contains("compacted before"))) {
      assertThat(allRepeat).as("a repeat went to the error hop").isFalse();
    } else if (!shutOut.isEmpty()) {
      Model model = log.modelAfter(LoadLog.NOW);
      List<Map<String, String>> without = withoutBookkeeping(model);
      model.load(shutOut);
      assertThat(withoutBookkeeping(model)).as("with what passed for repeats").isEqualTo(without);
      trial.note(Trait.REPEAT_BEFORE_THE_HORIZON, true);
    }
    log.load(step, load);
    trial.note(
        Trait.REPLAY_OF_AN_ERASED_KEY, load.stream().map(Change::key).anyMatch(log::isErased));
  }

  private List<Map<String, String>> withoutBookkeeping(Model model) {
    List<Map<String, String>> rows = model.history();
    Stream.of(Role.FIRST_CHANGE, Role.LAST_CHANGE, Role.SOURCE)
        .map(definition.conventions().columns()::get)
        .filter(Objects::nonNull)
        .forEach(column -> rows.forEach(row -> row.remove(column)));
    return rows;
  }

  /** An undo, a withdrawal, an erasure, a horizon or a replay. Returns the key that it erased. */
  public Optional<String> takeAStepBack(Dice dice) {
    if (log.steps().isEmpty()) {
      return Optional.empty();
    }
    List<Change> load = dice.among(loads);
    Change change = dice.among(load);
    int choice = dice.below(16);
    if (choice < 6) {
      undo(dice.among(log.steps()));
    } else if (choice < 9) {
      withdraw(change);
    } else if (choice < 11) {
      compact(change.time().plusNanos(dice.pick(0, 1000)));
    } else if (choice == 11 && change.key() != null) {
      erase(change.key());
      return Optional.of(change.key());
    } else {
      load(load);
    }
    return Optional.empty();
  }

  private void undo(int target) {
    int step = trial.begin(name + ": undo step " + target);
    long load = loadNumbers.get(target);
    if (!log.counts(target, LoadLog.NOW)) {
      assertThat(table.undo(load)).as("work for the undo of an undone load").isFalse();
      trial.note(Trait.UNDO_OF_AN_UNDONE_LOAD, true);
    } else if (log.undo(step, target)) {
      assertThat(table.undo(load)).isTrue();
      trial.note(Trait.UNDO_IN_THE_MIDDLE, log.steps().indexOf(target) < log.steps().size() - 2);
      trial.note(Trait.UNDO_OF_A_SNAPSHOT, log.hasSnapshots(target));
      trial.note(Trait.UNDO_OF_AN_UNDO, log.isUndo(target));
      trial.note(Trait.UNDO_AFTER_A_HORIZON, compacted);
    } else {
      assertThatThrownBy(() -> table.undo(load)).hasMessageContaining("compacted before");
      trial.note(Trait.UNDO_OUT_OF_REACH, true);
    }
  }

  private void withdraw(Change change) {
    int step = trial.begin(name + ": withdraw " + change.key() + " " + change);
    if (log.isCompacted(change) || !log.has(change)) {
      assertThatThrownBy(() -> table.withdraw(change))
          .hasMessageMatching(
              log.has(change) ? ".*compacted before.*" : ".*(compacted|withdrawn) before.*");
      return;
    }
    table.withdraw(change);
    log.withdraw(step, change);
    trial.note(
        definition.source(change.source()).snapshots()
            ? Trait.WITHDRAWN_SNAPSHOT
            : Trait.WITHDRAWN_CHANGE,
        true);
  }

  private void compact(LocalDateTime before) {
    trial.begin(name + ": compact before " + before);
    List<Map<String, String>> rows = table.rows();
    long entries = table.entries();
    assertThat(table.compact(before).rows()).as("rows after a compaction").isEqualTo(rows);
    log.compact(before);
    compacted = true;
    trial.note(Trait.DROPPED_ENTRIES, table.entries() < entries);
  }

  private void erase(String key) {
    trial.begin(name + ": erase " + key);
    trial.note(Trait.ERASED_ROWS, table.rows().stream().anyMatch(row -> isOf(key, row)));
    table.erase(key);
    log.erase(key);
    check.afterErasure(key);
  }

  private boolean isOf(String key, Map<String, String> row) {
    return HistoryCheck.keyOf(definition, row).equals(key);
  }

  /** Call after each step, for a dimension without a parent. */
  public void requireTheModel() {
    List<Map<String, String>> history = log.modelAfter(LoadLog.NOW).history();
    histories.put(trial.step(), history);
    require(history, row -> row);
    for (int step : loggedSteps()) {
      requireKnown(
          step,
          log.reaches(step),
          () ->
              histories.get(step).stream()
                  .filter(row -> !log.isErased(HistoryCheck.keyOf(definition, row)))
                  .toList());
    }
  }

  /** {@code asExpected} spells a row as the model does. */
  void require(List<Map<String, String>> expected, UnaryOperator<Map<String, String>> asExpected) {
    if (table.lastLoad() > 0 && !loadNumbers.containsValue(table.lastLoad())) {
      loadNumbers.put(trial.step(), table.lastLoad());
    }
    List<Map<String, String>> rows = table.rows();
    check.require(expected, rows, asExpected);
    assertThat(table.keys().filter(log::isErased)).as("erased keys in %s", name).isEmpty();
    assertThat(table.rowsThatARebuildWrites()).as("written by a rebuild of %s", name).isZero();
  }

  List<Integer> loggedSteps() {
    return List.copyOf(loadNumbers.keySet());
  }

  void requireKnown(int step, boolean inReach, Supplier<List<Map<String, String>>> expected) {
    long load = loadNumbers.get(step);
    if (inReach) {
      assertThat(
              HistoryCheck.live(definition, table.knownAfter(load)).stream()
                  .map(check::withoutLoadFacts)
                  .toList())
          .as("%s as known after step %d", name, step)
          .isEqualTo(HistoryCheck.live(definition, expected.get()));
      trial.note(Trait.KNOWN_AFTER_A_HORIZON, compacted && step < trial.step());
    } else {
      assertThatThrownBy(() -> table.knownAfter(load), "%s as known after step %d", name, step)
          .hasMessageContaining("compacted before");
      trial.note(Trait.KNOWN_OUT_OF_REACH, true);
    }
  }
}
