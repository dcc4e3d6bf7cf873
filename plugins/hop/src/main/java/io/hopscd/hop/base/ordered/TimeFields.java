package io.hopscd.hop.base.ordered;

import io.hopscd.core.recipe.StatedZone;
import io.hopscd.core.recipe.StoredPrecision;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.HopTypes;
import java.util.Arrays;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;

/**
 * Keeps all times of a stream of one kind. Where instants meet a table of days or clock times, the
 * stored times travel as instants, and their fields remember the type of their columns.
 */
public final class TimeFields {
  private static final String DATE_COLUMN = "DATE";
  private static final String CLOCK_COLUMN = "TIMESTAMP";

  private TimeFields() {}

  /** If one of the layout's times is an instant, makes all of them instants. */
  public static void unify(IRowMeta row, Layout layout) {
    int[] places = layout.all(Role.START, Role.END, Role.FIRST_CHANGE, Role.LAST_CHANGE);
    if (Arrays.stream(places).anyMatch(place -> HopTypes.type(row.getValueMeta(place)).zoned())) {
      Arrays.stream(places)
          .forEach(place -> row.setValueMeta(place, asInstants(row.getValueMeta(place))));
    }
  }

  private static IValueMeta asInstants(IValueMeta field) {
    ValueType type = HopTypes.type(field);
    if (type.zoned()) {
      return field;
    }
    boolean days = type.grain().equals(Grain.DAY);
    IValueMeta instants =
        HopTypes.retyped(field, ValueType.time(days ? Grain.NANOSECOND : type.grain(), true));
    instants.setOriginalColumnTypeName(days ? DATE_COLUMN : CLOCK_COLUMN);
    return instants;
  }

  /** The same field as a Timestamp, also where its values are whole days. */
  public static IValueMeta asTimestamp(IValueMeta field) {
    IValueMeta timestamp =
        HopTypes.timestamp(field.getName(), HopTypes.type(field), field.getOrigin());
    timestamp.setOriginalColumnTypeName(field.getOriginalColumnTypeName());
    return timestamp;
  }

  private static ValueType columnType(IRowMeta row, Layout layout, Role role) {
    if (!layout.has(role)) {
      return ValueType.time(Grain.NANOSECOND, true);
    }
    ValueType type = layout.field(role).type();
    String column =
        type.zoned() ? row.getValueMeta(layout.place(role)).getOriginalColumnTypeName() : null;
    if (DATE_COLUMN.equals(column)) {
      return ValueType.time(Grain.DAY, false);
    }
    return CLOCK_COLUMN.equals(column) ? ValueType.time(type.grain(), false) : type;
  }

  public static StoredPrecision precision(IRowMeta row, Layout layout, StatedZone zone) {
    return new StoredPrecision(
        zone, columnType(row, layout, Role.START), columnType(row, layout, Role.FIRST_CHANGE));
  }

  /** The ends as the start field, and the column that it came from, can hold them. */
  public static Ends ends(Ends wanted, IRowMeta row, Layout layout) {
    Grain grain = wanted.grain().orCoarser(columnType(row, layout, Role.START).grain());
    Ends ends =
        new Ends(grain, wanted.inclusive(), wanted.column())
            .within(layout.field(Role.START).type());
    if (ends.zoned() && grain.equals(Grain.DAY)) {
      new StatedZone(ends.column().zone()).require("Instants must become days");
    }
    return ends;
  }
}
