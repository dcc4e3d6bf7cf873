package io.hopscd.hop.base;

import io.hopscd.core.value.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.core.row.RowDataUtil;
import org.jspecify.annotations.Nullable;

/** Moves rows from one layout to another by field name. Fields that are new start as NULL. */
public final class Reshape {
  private final int[] sources;
  private final int[] converted;
  private final List<UnaryOperator<@Nullable Object>> conversions = new ArrayList<>();

  /** How many fields stay where they are, if all others are new; else -1. */
  private final int unmoved;

  private final boolean unchanged;

  public Reshape(IRowMeta from, IRowMeta to) {
    this(from, to, time -> time);
  }

  /** {@code toInstant} converts the clock times of fields that come to hold instants. */
  public Reshape(IRowMeta from, IRowMeta to, UnaryOperator<Time> toInstant) {
    sources = Arrays.stream(to.getFieldNames()).mapToInt(from::indexOfValue).toArray();
    converted =
        IntStream.range(0, sources.length)
            .filter(
                i -> sources[i] >= 0 && differ(from.getValueMeta(sources[i]), to.getValueMeta(i)))
            .toArray();
    Arrays.stream(converted)
        .forEach(i -> conversions.add(conversion(to.getValueMeta(i), toInstant)));
    int kept = Math.min(from.size(), sources.length);
    boolean inPlace =
        IntStream.range(0, sources.length).allMatch(i -> sources[i] == (i < kept ? i : -1));
    unmoved = inPlace ? kept : -1;
    unchanged = inPlace && from.size() == sources.length && converted.length == 0;
  }

  private static UnaryOperator<@Nullable Object> conversion(
      IValueMeta target, UnaryOperator<Time> toInstant) {
    UnaryOperator<@Nullable Object> toHop = HopTypes.conversion(target);
    return HopTypes.type(target).zoned()
        ? value ->
            toHop.apply(
                value instanceof Time time && !time.isInstant() ? toInstant.apply(time) : value)
        : toHop;
  }

  private static boolean differ(IValueMeta from, IValueMeta to) {
    return from.getType() != to.getType()
        || HopTypes.type(from).zoned() != HopTypes.type(to).zoned();
  }

  /** May reuse the array that it is given. */
  public @Nullable Object[] apply(@Nullable Object[] row) {
    @Nullable Object[] shaped;
    if (unchanged) {
      return row;
    }
    if (unmoved >= 0) {
      shaped = row.length < sources.length ? RowDataUtil.resizeArray(row, sources.length) : row;
      // Hop's transforms take the slots after the last field to be empty.
      Arrays.fill(shaped, unmoved, shaped.length, null);
    } else {
      shaped = RowDataUtil.allocateRowData(sources.length);
      for (int i = 0; i < sources.length; i++) {
        shaped[i] = sources[i] < 0 ? null : row[sources[i]];
      }
    }
    for (int i = 0; i < converted.length; i++) {
      shaped[converted[i]] = conversions.get(i).apply(shaped[converted[i]]);
    }
    return shaped;
  }
}
