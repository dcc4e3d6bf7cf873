package io.hopscd.core.model;

import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SourceReader;
import io.hopscd.core.load.DimensionLoader;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the loader on tables in memory. */
public final class MemoryDimension {
  private final Definition definition;
  private final List<Input> inputs;
  private final MemoryTables tables = new MemoryTables();

  public MemoryDimension(Definition definition) {
    this.definition = definition;
    inputs =
        definition.sources().stream().map(source -> new Input(source, fields(source))).toList();
  }

  /** Returns the number of journal entries and edits that it wrote. */
  public long load(List<Change> changes) {
    long before = entries();
    MemoryStorage storage = new MemoryStorage(tables, definition, inputs, Purpose.LOAD, 3);
    Delivery delivery = new Delivery(storage.dimension(), inputs, null);
    try (DimensionLoader loader = new DimensionLoader(storage, delivery, KeyStep.Mode.ADD, null)) {
      for (Change change : changes) {
        int rank = definition.rank(change.source());
        if (change.key() == null) {
          if (definition.source(change.source()).dropLimits().lifted()) {
            delivery.snapshots(rank).addLoaded(Times.of(change.time()));
          }
        } else {
          loader.add(
              delivery.receive(
                  new SourceReader(storage.dimension(), inputs.get(rank), Times.now()),
                  rank,
                  row(change),
                  null));
        }
      }
      for (Input input : inputs) {
        if (changes.stream()
                .filter(change -> change.source().equals(input.source().name()))
                .map(Change::key)
                .distinct()
                .toList()
                .equals(Collections.singletonList(null))
            && !input.source().dropLimits().lifted()) {
          delivery.inputEnded(
              new SourceReader(storage.dimension(), input, Times.now()),
              definition.rank(input.source().name()));
        }
      }
      long written = loader.finish(keys -> {}).rowsWritten();
      storage.commit();
      return written + entries() - before;
    }
  }

  private List<Field> fields(Source source) {
    List<Field> fields = new ArrayList<>();
    definition.keys().forEach(key -> fields.add(new Field(key.name(), ValueType.TEXT)));
    fields.add(new Field("ts", ValueType.TIMESTAMP));
    fields.add(new Field("seq", ValueType.BIGINT));
    fields.add(new Field("gone", ValueType.BOOLEAN));
    Change.attributes(definition, source.name())
        .forEach(name -> fields.add(new Field(name, ValueType.TEXT)));
    return fields;
  }

  private Object[] row(Change change) {
    List<Object> row = new ArrayList<>(List.of(change.key().split("/")));
    row.addAll(List.of(Times.of(change.time()), change.sequence(), change.delete()));
    Source source = definition.source(change.source());
    String notSent = source.notSent() == Source.NotSent.MARKER ? source.notSentMarker() : null;
    Change.attributes(definition, change.source())
        .forEach(name -> row.add(change.values().getOrDefault(name, notSent)));
    return row.toArray();
  }

  private long entries() {
    return tables.journal.values().stream().mapToLong(List::size).sum();
  }

  public List<Map<String, String>> rows() {
    return tables.allRows().stream()
        .map(
            row -> {
              Map<String, String> texts = new TreeMap<>();
              row.forEach(
                  (column, value) ->
                      texts.put(
                          column,
                          Notation.text(value instanceof Time time ? Times.local(time) : value)));
              return texts;
            })
        .toList();
  }
}
