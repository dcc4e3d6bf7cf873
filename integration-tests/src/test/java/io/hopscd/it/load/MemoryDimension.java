package io.hopscd.it.load;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.Source;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.SourceReader;
import io.hopscd.core.load.KeyHistory;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Times;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.NewRows;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.SurrogateKeys;
import io.hopscd.core.version.VersionDiff;
import io.hopscd.hop.base.HopTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A load's work on each key, with lists for tables. */
final class MemoryDimension {
  private final Definition definition;
  private final Dimension dimension;
  private final Layout layout;
  private final List<Input> inputs;
  private final Map<Object, List<Object[]>> journals = new HashMap<>();
  private final Map<Object, List<Object[]>> versions = new HashMap<>();
  private final Set<Change> snapshots = new HashSet<>();
  private final SurrogateKeys surrogateKeys;

  MemoryDimension(Definition definition) {
    this.definition = definition;
    inputs =
        definition.sources().stream().map(source -> new Input(source, fields(source))).toList();
    dimension = Dimension.of(definition, inputs);
    layout = dimension.layout();
    surrogateKeys =
        definition.conventions().keyMethod() == KeyMethod.UUID
            ? SurrogateKeys.random()
            : SurrogateKeys.counter(0);
  }

  private List<Field> fields(Source source) {
    return HopTypes.fields(
        io.hopscd.it.rig.Layout.parse(SourceRows.layout(definition, source.name())));
  }

  /** Returns the number of journal entries and edits that it wrote. */
  int load(List<Change> changes) {
    Delivery delivery = new Delivery(dimension, null);
    Map<Object, List<Object[]>> delivered = receive(delivery, changes);
    journals.keySet().forEach(key -> delivered.putIfAbsent(key, new ArrayList<>()));
    KeyHistory history = new KeyHistory(delivery, null, false);
    VersionDiff diff = dimension.diff(Times.now());
    int written = 0;
    for (Object key : delivered.keySet()) {
      List<Object[]> journal = journals.computeIfAbsent(key, any -> new ArrayList<>());
      List<Object[]> added = history.merge(new Object[] {key}, delivered.get(key), journal);
      journal.addAll(added);
      List<Object[]> rows = versions.computeIfAbsent(key, any -> new ArrayList<>());
      List<Edit> edits = new ArrayList<>();
      diff.diff(rows, history.versions(journal), edits);
      apply(edits, rows);
      written += added.size() + edits.size();
    }
    return written;
  }

  private Map<Object, List<Object[]>> receive(Delivery delivery, List<Change> changes) {
    snapshots.forEach(old -> delivery.snapshots(rank(old)).addStored(Times.of(old.time())));
    List<SourceReader> readers =
        inputs.stream().map(input -> new SourceReader(dimension, input, Times.now())).toList();
    Map<Object, List<Object[]>> delivered = new TreeMap<>();
    for (Change change : changes) {
      int rank = rank(change);
      if (change.key() == null) {
        delivery.snapshots(rank).addLoaded(Times.of(change.time()), null);
        snapshots.add(change);
      } else {
        delivered
            .computeIfAbsent(change.key(), key -> new ArrayList<>())
            .add(
                delivery.receive(
                    readers.get(rank), rank, SourceRows.row(definition, change), null));
      }
    }
    return delivered;
  }

  private int rank(Change change) {
    return definition.sources().indexOf(definition.source(change.source()));
  }

  private void apply(List<Edit> edits, List<Object[]> rows) {
    NewRows.number(layout, edits, surrogateKeys, false);
    for (Edit edit : edits) {
      rows.remove(edit.before());
      rows.add(edit.after());
    }
    if (definition.isVersioned()) {
      rows.sort(Comparator.comparing(row -> layout.time(row, Role.START), Times::compare));
    }
  }

  List<Map<String, String>> rows() {
    return HistoryCheck.named(
        Field.names(layout.fields()),
        versions.values().stream().flatMap(List::stream).map(Arrays::asList).toList());
  }
}
