package io.hopscd.timeline.value;

import io.hopscd.timeline.HistoryException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Date;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Converts between wall-clock times and Hop's times, which are instants shown in the JVM's zone.
 * The round trip is exact for every wall-clock time, in every zone.
 */
public final class Times {
  private static final long DAY_MILLIS = 86_400_000L;

  /** About 1621. Earlier, Date counts in the Julian calendar and plain arithmetic is wrong. */
  private static final long SURELY_GREGORIAN = -11_000_000_000_000L;

  /** Stands for a database's "infinity"; its negation stands for "-infinity". */
  private static final long INFINITY = 9_223_372_036_825_200_000L;

  private static final Pattern ISO =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?))?");

  private Times() {}

  public static LocalDateTime local(Date time) {
    if (time instanceof SkippedTime skipped) {
      return skipped.local();
    }
    long millis = time.getTime();
    if (isInfinite(time)) {
      return millis > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }
    if (millis < SURELY_GREGORIAN) {
      return new Timestamp(millis).toLocalDateTime().withNano(nanos(time));
    }
    return LocalDateTime.ofEpochSecond(localSeconds(time), nanos(time), ZoneOffset.UTC);
  }

  /** The seconds from 1970 to a finite time, on the wall clock. */
  public static long localSeconds(Date time) {
    long millis = time.getTime();
    return time instanceof SkippedTime || millis < SURELY_GREGORIAN
        ? local(time).toEpochSecond(ZoneOffset.UTC)
        : Math.floorDiv(millis + TimeZone.getDefault().getOffset(millis), 1000);
  }

  public static Timestamp of(LocalDateTime local) {
    if (Math.abs(local.getYear()) == Year.MAX_VALUE) {
      return infinity(local.getYear());
    }
    long wall = local.toEpochSecond(ZoneOffset.UTC) * 1000;
    TimeZone zone = TimeZone.getDefault();
    int offset = zone.getOffset(wall - DAY_MILLIS);
    if (wall > SURELY_GREGORIAN && offset == zone.getOffset(wall + DAY_MILLIS)) {
      return of(wall - offset, local.getNano());
    }
    Timestamp nearest = Timestamp.valueOf(local);
    return local(nearest).equals(local) ? nearest : new SkippedTime(nearest, local);
  }

  public static Timestamp of(OffsetDateTime zoned) {
    return Math.abs(zoned.getYear()) == Year.MAX_VALUE
        ? infinity(zoned.getYear())
        : of(zoned.toEpochSecond() * 1000, zoned.getNano());
  }

  /** The time in the second that holds {@code millis}, with {@code nanos} as its fraction. */
  public static Timestamp of(long millis, int nanos) {
    Timestamp time = new Timestamp(millis);
    time.setNanos(nanos);
    return time;
  }

  private static Timestamp infinity(int sign) {
    return new Timestamp(sign > 0 ? INFINITY : -INFINITY);
  }

  public static boolean isInfinite(Date time) {
    return Math.abs(time.getTime()) >= INFINITY;
  }

  public static Timestamp timestamp(Date time) {
    return time instanceof Timestamp exact ? exact : new Timestamp(time.getTime());
  }

  public static OffsetDateTime utc(Date time) {
    return Instant.ofEpochSecond(Math.floorDiv(time.getTime(), 1000), nanos(time))
        .atOffset(ZoneOffset.UTC);
  }

  /** The hour that daylight saving repeats has two instants for one wall-clock time: picks one. */
  public static Date withoutZone(Date time) {
    TimeZone zone = TimeZone.getDefault();
    long millis = time.getTime();
    return isInfinite(time) || zone.getOffset(millis) <= zone.getOffset(millis + DAY_MILLIS)
        ? time
        : of(local(time));
  }

  /** The fraction of the second. */
  public static int nanos(Date time) {
    return time instanceof Timestamp exact
        ? exact.getNanos()
        : Math.floorMod(time.getTime(), 1000) * 1_000_000;
  }

  public static int compare(Date left, Date right) {
    if (left instanceof SkippedTime || right instanceof SkippedTime) {
      return local(left).compareTo(local(right));
    }
    int byMillis = Long.compare(left.getTime(), right.getTime());
    return byMillis != 0 ? byMillis : Integer.compare(nanos(left), nanos(right));
  }

  public static boolean before(Date left, Date right) {
    return compare(left, right) < 0;
  }

  public static boolean same(Date left, Date right) {
    return compare(left, right) == 0;
  }

  public static Date later(Date left, Date right) {
    return before(left, right) ? right : left;
  }

  /** Reads 2024-01-31, with an optional time after a blank or a T. */
  public static Timestamp parse(String text) {
    Matcher parts = ISO.matcher(text.strip());
    String refusal = "'" + text + "' is not a time like 2024-01-31 or 2024-01-31 23:59:59.";
    if (!parts.matches()) {
      throw new HistoryException(refusal);
    }
    try {
      LocalTime time =
          parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2));
      return of(LocalDate.parse(parts.group(1)).atTime(time));
    } catch (DateTimeParseException e) {
      throw new HistoryException(refusal, e);
    }
  }

  public static String format(Date time) {
    StringBuilder text = new StringBuilder(29);
    format(local(time), text);
    return text.toString();
  }

  /** Appends 2024-01-31 23:59:59 and any fraction. By hand, since bulk loads spend time here. */
  public static void format(LocalDateTime time, StringBuilder text) {
    int year = time.getYear();
    if (Math.abs(year) == Year.MAX_VALUE) {
      text.append(year > 0 ? "infinity" : "-infinity");
      return;
    }
    twoDigits(twoDigits(text, year / 100), year % 100).append('-');
    twoDigits(text, time.getMonthValue()).append('-');
    twoDigits(text, time.getDayOfMonth()).append(' ');
    twoDigits(text, time.getHour()).append(':');
    twoDigits(text, time.getMinute()).append(':');
    twoDigits(text, time.getSecond());
    int rest = time.getNano();
    if (rest != 0) {
      text.append('.');
      for (int place = 100_000_000; rest != 0; place /= 10) {
        text.append((char) ('0' + rest / place));
        rest %= place;
      }
    }
  }

  private static StringBuilder twoDigits(StringBuilder text, int number) {
    return (number < 10 ? text.append('0') : text).append(number);
  }
}
