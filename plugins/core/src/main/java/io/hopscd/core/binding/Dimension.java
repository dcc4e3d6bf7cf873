package io.hopscd.core.binding;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Flags;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.core.version.VersionDiff;
import io.hopscd.timeline.HistoryException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A definition bound to the types of its table. */
public final class Dimension {
  private final Definition definition;
  private final Layout layout;
  private final ValueType changeTime;
  private final Entries entries;
  private final Ends ends;
  private final Flags flags;
  private final @Nullable Time lowDate;
  private final @Nullable Time highDate;

  /**
   * Binds a definition.
   *
   * @param layout as {@link Columns} lays it out
   * @param changeTime how the journal holds the time of a change
   * @param slots from {@link Signature#slots}
   */
  public Dimension(Definition definition, Layout layout, ValueType changeTime, int[] slots) {
    this.definition = definition;
    this.layout = layout.inZone(definition.zone());
    this.changeTime = changeTime.inZone(definition.zone());
    TableConventions table = definition.conventions();
    entries = new Entries(definition, slots);
    ends =
        definition
            .ends()
            .within(layout.has(Role.START) ? layout.field(Role.START).type() : changeTime);
    flags = new Flags(layout, table.flagStyle());
    lowDate = table.lowDate() == null ? null : bound(table.lowDate());
    highDate = table.highDate() == null ? null : bound(table.highDate());
  }

  /** For a history that is not stored: the types are those stated, or those of the inputs. */
  public static Dimension of(Definition definition, List<Input> inputs) {
    return new Dimension(
        definition,
        Columns.layout(definition, inputs, column -> Optional.empty()),
        ValueType.time(Grain.MICROSECOND, Columns.isZoned(inputs)),
        Signature.slots(new HashMap<>(), definition));
  }

  /**
   * A fixed date in the range columns. With a zone it is in UTC, so that no JVM's zone moves it.
   */
  public Time bound(LocalDateTime date) {
    ValueType column = layout.field(Role.START).type();
    return column.conformTime(Times.of(date, column.zoned()));
  }

  public Definition definition() {
    return definition;
  }

  public Layout layout() {
    return layout;
  }

  public ValueType changeTime() {
    return changeTime;
  }

  public Entries entries() {
    return entries;
  }

  public Ends ends() {
    return ends;
  }

  public Flags flags() {
    return flags;
  }

  public @Nullable Time lowDate() {
    return lowDate;
  }

  public @Nullable Time highDate() {
    return highDate;
  }

  /** The fields of an entry. */
  public List<Field> entryFields() {
    List<Field> fields = new ArrayList<>(layout.fields().subList(0, definition.delivered().size()));
    fields.addAll(Entries.own(changeTime));
    return fields;
  }

  /** The unit of time that a change falls in, as the range columns hold it. */
  public Time unitOf(Time time) {
    return ends.unitOf(time);
  }

  /** The time as the journal holds it. Refuses one that no range could hold. */
  public Time accept(Time given) {
    Time time = changeTime.conformTime(given);
    Time unit = ends.column().conformInOrder(time);
    boolean early = lowDate != null && Times.before(unit, lowDate);
    if (Times.isInfinite(time)) {
      throw new HistoryException("the time is infinite. Give every row a real time.");
    }
    if (early || (highDate != null && !Times.before(unit, highDate))) {
      throw new HistoryException(
          "the time is %s. Correct it, or change that date in the definition."
              .formatted(
                  early
                      ? "before the low date, " + Values.show(lowDate)
                      : "not before the high date, " + Values.show(highDate)));
    }
    return time;
  }

  public boolean isOpen(@Nullable Object[] version) {
    Time end = layout.time(version, Role.END);
    return end == null || (highDate != null && !Times.before(end, highDate));
  }

  /** For a load that stamps its rows with {@code now}. */
  public VersionDiff diff(Time now) {
    return new VersionDiff(layout, ends, flags, this::isOpen, now);
  }

  /** Whether the row is what the key looks like now. */
  public boolean isCurrent(@Nullable Object[] version) {
    return isOpen(version) && !flags.isSet(version, Role.DELETED);
  }
}
