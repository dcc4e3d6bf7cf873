package io.hopscd.it.load;

import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SourceReader;
import io.hopscd.core.load.DimensionLoader;
import io.hopscd.core.load.KeyStep;
import io.hopscd.core.load.Purpose;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.hop.base.HopTypes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the loader on tables in memory. */
final class MemoryDimension {
  private final Definition definition;
  private final List<Input> inputs;
  private final MemoryTables tables = new MemoryTables();

  MemoryDimension(Definition definition) {
    this.definition = definition;
    inputs =
        definition.sources().stream()
            .map(
                source ->
                    new Input(
                        source,
                        HopTypes.fields(
                            io.hopscd.it.rig.Layout.parse(
                                SourceRows.layout(definition, source.name())))))
            .toList();
  }

  /** Returns the number of journal entries and edits that it wrote. */
  long load(List<Change> changes) {
    long before = entries();
    MemoryStorage storage = new MemoryStorage(tables, definition, inputs, Purpose.LOAD, 3);
    Delivery delivery = new Delivery(storage.dimension(), inputs, null);
    try (DimensionLoader loader = new DimensionLoader(storage, delivery, KeyStep.Mode.ADD, null)) {
      for (Change change : changes) {
        int rank = definition.rank(change.source());
        if (change.key() == null) {
          delivery.snapshots(rank).addLoaded(Times.of(change.time()));
        } else {
          loader.add(
              delivery.receive(
                  new SourceReader(storage.dimension(), inputs.get(rank), Times.now()),
                  rank,
                  SourceRows.row(definition, change),
                  null));
        }
      }
      long written = loader.finish(keys -> {}).rowsWritten();
      storage.commit();
      return written + entries() - before;
    }
  }

  private long entries() {
    return tables.journal.values().stream().mapToLong(List::size).sum();
  }

  List<Map<String, String>> rows() {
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
