package io.hopscd.store.dialect;

import io.hopscd.store.sql.JdbcValues;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/** Reads timestamps from drivers that would otherwise send them through the JVM's zone. */
final class CalendarReader implements JdbcValues.Reader {
  /** It has no skipped hours and no Julian days. */
  private final Calendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));

  private final boolean zoned;

  CalendarReader(ValueType type) {
    zoned = type.zoned();
  }

  @Override
  public @Nullable Object read(ResultSet rows, int index) throws SQLException {
    Timestamp read = rows.getTimestamp(index, utc);
    if (read == null) {
      return null;
    }
    OffsetDateTime time = read.toInstant().atOffset(ZoneOffset.UTC);
    return zoned ? Times.of(time) : Times.of(time.toLocalDateTime());
  }
}
