package io.hopscd.core.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hopscd.core.adoption.Adoption;
import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SourceReader;
import io.hopscd.core.load.DimensionLoader;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.LoadCounts;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.timeline.HistoryException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Runs the loader on tables in memory. A test may change the public fields between loads. */
public final class MemoryDimension {
  public final MemoryTables tables = new MemoryTables();
  public Definition definition;
  public KeyStep.Mode mode = KeyStep.Mode.ADD;
  public int chunkRows = 3;

  /** Whether the times of changes are instants. */
  public boolean instants;

  public boolean hasErrorHop;

  private final List<String> errors = new ArrayList<>();
  private String summary = "";
  private int unreadRows;

  public MemoryDimension(Definition definition) {
    this.definition = definition;
  }

  /** The settings are those of {@link Definitions#with}. */
  public MemoryDimension(String settings) {
    redefine(settings);
  }

  public void redefine(String settings) {
    definition = Definitions.read(Definitions.with(settings), ZoneOffset.UTC);
  }

  /** Runs loads in {@link Notation}. */
  public MemoryDimension load(String loads) {
    Notation.loads(definition, loads).forEach(this::load);
    return this;
  }

  /** Returns the number of journal entries and edits that it wrote. */
  public long load(List<Change> changes) {
    Map<Input, List<Object[]>> inputs = new LinkedHashMap<>();
    for (Source source : definition.sources()) {
      List<Change> own =
          changes.stream().filter(change -> change.source().equals(source.name())).toList();
      TypedInput typed = new TypedInput(definition, source, own, instants);
      inputs.put(
          typed.input(),
          own.stream().filter(change -> change.key() != null).map(typed::row).toList());
    }
    return load(inputs, changes.stream().filter(change -> change.key() == null).toList());
  }

  /** Loads rows of the first source, with fields of the test's own. */
  public MemoryDimension load(List<Field> fields, Object[]... rows) {
    load(Map.of(new Input(definition.sources().get(0), fields), List.of(rows)), List.of());
    return this;
  }

  private long load(Map<Input, List<Object[]>> rows, List<Change> announced) {
    long before = entries();
    errors.clear();
    List<Input> inputs = List.copyOf(rows.keySet());
    MemoryStorage storage =
        new MemoryStorage(
            tables,
            definition,
            inputs,
            mode == KeyStep.Mode.REBUILD ? Purpose.REBUILD : Purpose.LOAD,
            chunkRows);
    Consumer<HistoryException> badRow =
        hasErrorHop ? error -> errors.add(error.getMessage()) : null;
    Delivery delivery =
        new Delivery(
            storage.dimension(),
            inputs,
            hasErrorHop ? (entry, error) -> badRow.accept(error) : null);
    try (DimensionLoader loader = new DimensionLoader(storage, delivery, mode, null)) {
      for (Input input : inputs) {
        SourceReader reader = new SourceReader(storage.dimension(), input, Times.now());
        int rank = definition.rank(input.source().name());
        rows.get(input).stream()
            .map(row -> delivery.receive(reader, rank, row, badRow))
            .filter(Objects::nonNull)
            .forEach(loader::add);
        announced.stream()
            .filter(change -> change.source().equals(input.source().name()))
            .forEach(
                change -> {
                  // Unlike a stream of rows, a test can date an empty snapshot.
                  if (input.source().snapshots() && input.source().dropLimits().lifted()) {
                    delivery
                        .snapshots(rank)
                        .addLoaded(storage.dimension().accept(Times.of(change.time(), instants)));
                  }
                  delivery.inputEnded(reader, rank);
                });
      }
      if (mode == KeyStep.Mode.REBUILD) {
        loader.addAllKeys();
      }
      LoadCounts counts = loader.finish(keys -> {});
      storage.commit();
      summary = delivery + " " + counts;
      unreadRows += storage.unreadRows();
      return counts.rowsWritten() + entries() - before;
    }
  }

  /** Drops the journal and all other tables beside the dimension, and adopts what is left. */
  public MemoryDimension adopt(LocalDateTime upTo) {
    tables.dropSideTables();
    MemoryStorage storage =
        new MemoryStorage(tables, definition, List.of(), Purpose.ADOPT, chunkRows);
    new Adoption(storage, "dim", finding -> assertThat(finding.fault()).as("%s", finding).isFalse())
        .run(Times.of(upTo, instants), false);
    storage.commit();
    return this;
  }

  public long entries() {
    return tables.journal.values().stream().mapToLong(List::size).sum();
  }

  /** What the last load sent to the error hop. */
  public List<String> errors() {
    return errors;
  }

  /** The counts of the last load, as the log has them. */
  public String summary() {
    return summary;
  }

  /**
   * How many stored rows all loads have left unread, since they ended before their key's changes.
   */
  public int unreadRows() {
    return unreadRows;
  }

  /** In {@link Notation}. */
  public String history() {
    return Notation.history(definition, rows());
  }

  /** Instants are given in UTC. */
  public List<Map<String, String>> rows() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Map<String, Object> row : tables.allRows()) {
      Map<String, String> texts = new TreeMap<>();
      row.forEach(
          (column, value) ->
              texts.put(
                  column, Notation.text(value instanceof Time time ? Times.local(time) : value)));
      rows.add(texts);
    }
    return rows;
  }

  /** Asserts that a load in {@link Notation} fails with a message that has these parts. */
  public void assertRefuses(String load, String... message) {
    assertThatThrownBy(() -> load(load))
        .isInstanceOf(HistoryException.class)
        .hasMessageContainingAll(message);
  }
}
