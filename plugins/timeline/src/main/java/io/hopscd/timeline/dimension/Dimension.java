package io.hopscd.timeline.dimension;

import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.definition.Definition;
import io.hopscd.timeline.definition.Signature;
import io.hopscd.timeline.definition.TableConventions;
import io.hopscd.timeline.value.Field;
import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import io.hopscd.timeline.value.Values;
import io.hopscd.timeline.version.Ends;
import io.hopscd.timeline.version.Flags;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.timeline.version.VersionDiff;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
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
  private final @Nullable Date lowDate;
  private final @Nullable Date highDate;

  /**
   * Binds a definition.
   *
   * @param layout as {@link Columns} lays it out
   * @param changeTime how the journal holds the time of a change
   * @param slots from {@link Signature#slots}
   */
  public Dimension(Definition definition, Layout layout, ValueType changeTime, int[] slots) {
    this.definition = definition;
    this.layout = layout;
    this.changeTime = changeTime;
    TableConventions table = definition.conventions();
    entries = new Entries(definition, slots);
    ends =
        table.ends().within(layout.has(Role.START) ? layout.field(Role.START).type() : changeTime);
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
  public Date bound(LocalDateTime date) {
    ValueType column = layout.field(Role.START).type();
    return column.conformTime(
        column.zoned() ? Times.of(date.atOffset(ZoneOffset.UTC)) : Times.of(date));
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

  public @Nullable Date lowDate() {
    return lowDate;
  }

  public @Nullable Date highDate() {
    return highDate;
  }

  /** The fields of an entry. */
  public List<Field> entryFields() {
    List<Field> fields = new ArrayList<>(layout.fields().subList(0, definition.delivered().size()));
    fields.addAll(Entries.own(changeTime));
    return fields;
  }

  /** The unit of time that a change falls in, as the range columns hold it. */
  public Date unitOf(Date time) {
    Date unit = ends.grain().truncate(time);
    return changeTime.zoned() && !ends.zoned() ? Times.withoutZone(unit) : unit;
  }

  /** The time as the journal holds it. Refuses one that no range could hold. */
  Date accept(Date given) {
    Date time = changeTime.conformTime(given);
    boolean early = lowDate != null && Times.before(time, lowDate);
    if (Times.isInfinite(time)) {
      throw new HistoryException("the time is infinite. Give every row a real time.");
    }
    if (early || (highDate != null && !Times.before(time, highDate))) {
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
    Date end = layout.time(version, Role.END);
    return end == null || (highDate != null && !Times.before(end, highDate));
  }

  /** For a load that stamps its rows with {@code now}. */
  public VersionDiff diff(Date now) {
    return new VersionDiff(layout, ends, flags, this::isOpen, now);
  }

  /** Whether the row is what the key looks like now. */
  public boolean isCurrent(@Nullable Object[] version) {
    return isOpen(version) && !flags.isSet(version, Role.DELETED);
  }
}
