package io.hopscd.hop.base;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.jspecify.annotations.Nullable;

/**
 * A time that is at once Hop's and ours, so that it passes from transform to transform as it is.
 * Hop's times are instants that are shown in the JVM's zone, and this is the one class that knows.
 */
public final class HopTime extends Timestamp implements Time {
  private static final long serialVersionUID = 1;
  private static final long DAY_MILLIS = 86_400_000L;

  /** About 1621. Earlier, Date counts in the Julian calendar and plain arithmetic is wrong. */
  private static final long SURELY_GREGORIAN = -11_000_000_000_000L;

  /** Its start in the Julian calendar. */
  private static final long YEAR_ONE = -62_135_769_600_000L;

  private final long seconds;
  private final boolean instant;

  private final int offset;

  private HopTime(long millis, long seconds, int nanos, boolean instant, int offset) {
    super(millis);
    setNanos(nanos);
    this.seconds = seconds;
    this.instant = instant;
    this.offset = offset;
  }

  /** The zone in which Hop shows its times. */
  public static ZoneId zone() {
    return ZoneId.systemDefault();
  }

  /** Takes the values of a field as instants or as the clock times that Hop shows for them. */
  public static Function<Date, HopTime> reader(IValueMeta field) {
    boolean asInstant = HopTypes.type(field).zoned();
    boolean marked = HopTypes.knowsItsColumn(field);
    TimeZone zone = TimeZone.getDefault();
    return value -> {
      if (value instanceof HopTime known && known.instant == asInstant) {
        return known;
      }
      return asInstant ? instant(value) : clockTime(value, marked, zone);
    };
  }

  public static HopTime instant(Date value) {
    return new HopTime(
        value.getTime(), Math.floorDiv(value.getTime(), 1000), nanos(value), true, NO_OFFSET);
  }

  private static HopTime clockTime(Date value, boolean marked, TimeZone zone) {
    long millis = value.getTime();
    long utc = Math.floorDiv(millis, 1000);
    long seconds = utc;
    if (!Times.isInfinite(Times.of(utc, 0, true))) {
      seconds =
          millis < SURELY_GREGORIAN
              ? earlyClockTime(millis, zone).toEpochSecond(ZoneOffset.UTC)
              : Math.floorDiv(millis + zone.getOffset(millis), 1000);
    }
    return new HopTime(
        millis, seconds, nanos(value), false, marked ? NO_OFFSET : (int) (seconds - utc));
  }

  /** Timestamp leaves out the era, and would make the year 1 of 1 BC, which is the year 0. */
  private static LocalDateTime earlyClockTime(long millis, TimeZone zone) {
    LocalDateTime shown = new Timestamp(millis).toLocalDateTime();
    return millis + zone.getOffset(millis) < YEAR_ONE ? shown.withYear(1 - shown.getYear()) : shown;
  }

  private static int nanos(Date value) {
    return value instanceof Timestamp exact
        ? exact.getNanos()
        : Math.floorMod(value.getTime(), 1000) * 1_000_000;
  }

  /** One of our values for Hop. A clock time that the zone skips is the instant Hop would make. */
  public static HopTime write(Time time, TimeZone zone) {
    if (time instanceof HopTime known) {
      return known;
    }
    long millis = time.seconds() * 1000;
    if (time.offset() != NO_OFFSET) {
      millis -= time.offset() * 1000L;
    } else if (!time.isInstant() && !Times.isInfinite(time)) {
      int offset = zone.getOffset(millis - DAY_MILLIS);
      millis =
          millis > SURELY_GREGORIAN && offset == zone.getOffset(millis + DAY_MILLIS)
              ? millis - offset
              : Timestamp.valueOf(Times.local(time)).getTime();
    }
    return new HopTime(millis, time.seconds(), time.nanos(), time.isInstant(), time.offset());
  }

  /** Turns our times in a row of this layout into Hop's, in place. */
  public static UnaryOperator<@Nullable Object[]> writer(IRowMeta layout) {
    int[] places =
        IntStream.range(0, layout.size()).filter(i -> layout.getValueMeta(i).isDate()).toArray();
    TimeZone zone = TimeZone.getDefault();
    return row -> {
      for (int place : places) {
        if (row[place] instanceof Time time) {
          row[place] = write(time, zone);
        }
      }
      return row;
    };
  }

  @Override
  public long seconds() {
    return seconds;
  }

  @Override
  public int nanos() {
    return getNanos();
  }

  @Override
  public boolean isInstant() {
    return instant;
  }

  @Override
  public int offset() {
    return offset;
  }
}
