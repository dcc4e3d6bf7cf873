package io.hopscd.core.delivery;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.binding.Input;
import io.hopscd.core.binding.TypeOrigin;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Source;
import io.hopscd.core.definition.TimeFormat;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.FutureLimit;
import io.hopscd.core.value.Sequences;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.timeline.HistoryException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one input into entries, with every value as the table will store it. */
public final class SourceReader {
  private static final ValueType ANY_DECIMAL = ValueType.decimal(0, 0);

  private final Dimension dimension;
  private final Entries entries;
  private final Source source;
  private final Field[] columns;
  private final int[] keyPlaces;
  private final int[] valuePlaces;
  private final int[] delivered;
  private final int timePlace;
  private final int[] sequencePlaces;
  private final int deletePlace;
  private final Time loadTime;
  private final @Nullable String allMarks;
  private final DeleteField deleteField;
  private final @Nullable FutureLimit futureLimit;

  /** For each attribute, the source's "not sent" marker in the type of its field. */
  private final @Nullable Object[] markers;

  /** {@code loadTime} stands in where the source has no time field. */
  public SourceReader(Dimension dimension, Input input, Time loadTime) {
    this.dimension = dimension;
    this.loadTime = dimension.changeTime().conformInOrder(loadTime);
    entries = dimension.entries();
    source = input.source();
    columns = dimension.layout().fields().toArray(Field[]::new);
    Definition definition = dimension.definition();
    keyPlaces =
        definition.keys().stream()
            .mapToInt(key -> input.require(input.find(key.name()), key.name(), "key"))
            .toArray();
    for (int i = 0; i < keyPlaces.length; i++) {
      columns[i].requireKeyMatch(input.fields().get(keyPlaces[i]));
    }
    valuePlaces = definition.attributes().stream().mapToInt(input::find).toArray();
    delivered = IntStream.range(0, valuePlaces.length).filter(i -> valuePlaces[i] >= 0).toArray();
    timePlace = input.named(source.timeField(), "time");
    sequencePlaces =
        source.sequenceFields().stream()
            .mapToInt(field -> input.named(field, "sequence"))
            .toArray();
    deletePlace = input.named(source.deleteField(), "delete flag");
    allMarks = entries.marks(i -> valuePlaces[i] >= 0);
    deleteField = new DeleteField(source);
    futureLimit =
        source.announcesChanges() ? null : new FutureLimit(dimension.changeTime(), Times.now());
    markers = new Object[valuePlaces.length];
    Arrays.stream(delivered)
        .forEach(i -> markers[i] = marker(input.fields().get(valuePlaces[i]).type()));
  }

  /** Null if no value of the type is the marker. */
  private @Nullable Object marker(ValueType type) {
    String text = source.notSentMarker();
    try {
      return switch (type.kind()) {
        case BINARY -> text.getBytes(StandardCharsets.UTF_8);
        case TEXT, UUID -> text;
        case BOOLEAN -> text.matches("[YN]") ? type.conform(text) : null;
        default -> type.inZone(dimension.definition().zone()).conform(text);
      };
    } catch (HistoryException notOfThisType) {
      return null;
    }
  }

  public Source source() {
    return source;
  }

  /** The one time of all rows, if they have none or are a full extract. */
  @Nullable Time fixedTime() {
    return timePlace < 0 || source.fullExtracts() ? accept(loadTime) : null;
  }

  private Time accept(Time given) {
    Time time = dimension.accept(given);
    if (futureLimit != null) {
      futureLimit.check(time);
    }
    return time;
  }

  /** Throws for a bad row, with a message that says which it is. */
  public @Nullable Object[] read(@Nullable Object[] row, Tally tally) {
    try {
      boolean deletes = deletePlace >= 0 && deleteField.isDelete(row[deletePlace]);
      @Nullable Object[] entry = placed(row, deletes ? EntryKind.DELETE : EntryKind.VALUES);
      if (source.fullExtracts()) {
        entries.setOwnTime(entry, timeOf(row));
      } else {
        entries.setSequence(entry, Sequences.of(row, sequencePlaces));
      }
      boolean whole = true;
      for (int i = 0; i < delivered.length && !deletes; i++) {
        int place = keyPlaces.length + delivered[i];
        Object value = row[valuePlaces[delivered[i]]];
        if (isSent(value, delivered[i])) {
          entry[place] = conform(value, delivered[i], tally);
        } else {
          whole = false;
        }
      }
      entries.setMarks(
          entry,
          whole
              ? allMarks
              : entries.marks(i -> valuePlaces[i] >= 0 && isSent(row[valuePlaces[i]], i)));
      return entry;
    } catch (HistoryException e) {
      throw fault(row, e.getMessage());
    }
  }

  private @Nullable Object conform(@Nullable Object value, int attribute, Tally tally) {
    Field column = columns[keyPlaces.length + attribute];
    TypeOrigin origin = dimension.origin(attribute);
    Object stored =
        origin == TypeOrigin.INFERRED ? column.conformExactly(value) : column.conform(value);
    Object exact =
        value instanceof String && stored instanceof BigDecimal
            ? ANY_DECIMAL.conform(value)
            : value;
    if (stored != value && column.isRounded(exact, stored)) {
      if (origin == TypeOrigin.UNKNOWN) {
        throw new HistoryException(
            "Column %s would round %s to %s. Widen the column, or state its data type if that is meant."
                .formatted(column.name(), Values.show(value), Values.show(stored)));
      }
      tally.add(Tally.Count.ROUNDED);
    }
    return stored;
  }

  /** What a snapshot's bad row still says: that its key is there. */
  @Nullable Object[] presence(@Nullable Object[] row) {
    try {
      return placed(row, EntryKind.UNCHANGED);
    } catch (HistoryException e) {
      throw fault(
          row,
          e.getMessage()
              + " In a snapshot, such a row cannot be set aside: its key would seem deleted.");
    }
  }

  private HistoryException fault(@Nullable Object[] row, String problem) {
    Object time = timePlace < 0 ? loadTime : row[timePlace];
    return Layout.fault(Values.pick(row, keyPlaces), source.name(), time, problem);
  }

  private Time timeOf(@Nullable Object[] row) {
    Object given = row[timePlace];
    if (given == null) {
      throw new HistoryException(source.timeField() + " is NULL. Give every row a time.");
    }
    return accept(source.timeFormat().read(given));
  }

  private @Nullable Object[] placed(@Nullable Object[] row, EntryKind kind) {
    Time fixed = fixedTime();
    @Nullable Object[] entry =
        entries.create(row, source.name(), fixed == null ? timeOf(row) : fixed, kind);
    for (int i = 0; i < keyPlaces.length; i++) {
      entry[i] = columns[i].conformKey(row[keyPlaces[i]]);
      if (entry[i] == null) {
        throw new HistoryException(columns[i].name() + " is NULL. Give every row a key.");
      }
    }
    return entry;
  }

  private boolean isSent(@Nullable Object value, int attribute) {
    return switch (source.notSent()) {
      case NEVER -> true;
      case NULL -> value != null;
      case MARKER -> value == null || !Values.same(markers[attribute], value);
    };
  }

  /** An entry's values by their places in the input: as much of its row as is still known. */
  public Map<Integer, @Nullable Object> recall(@Nullable Object[] entry) {
    Map<Integer, @Nullable Object> row = new HashMap<>();
    IntStream.range(0, keyPlaces.length).forEach(i -> row.put(keyPlaces[i], entry[i]));
    Arrays.stream(delivered).forEach(i -> row.put(valuePlaces[i], entries.value(entry, i)));
    if (source.timeFormat().compareTo(TimeFormat.EPOCH_SECONDS) < 0) {
      row.put(timePlace, entries.ownTime(entry));
    }
    String sequence = entries.sequence(entry);
    for (int i = 0; sequence != null && i < sequencePlaces.length; i++) {
      String value = Sequences.fields(sequence)[i];
      row.put(sequencePlaces[i], value.isEmpty() ? null : value);
    }
    if (entries.kind(entry) == EntryKind.DELETE) {
      row.put(deletePlace, deleteField.example());
    }
    row.remove(-1);
    return row;
  }
}
