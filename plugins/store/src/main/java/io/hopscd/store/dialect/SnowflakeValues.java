package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.JdbcValues;
import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import java.io.Reader;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/** Snowflake's driver does not take java.time values, so times are sent as text. */
final class SnowflakeValues extends JdbcValues {
  @Override
  public Reader reader(Column column) {
    ValueType type = column.type();
    if (type.kind() != Kind.TIME) {
      return super.reader(column);
    }
    if (!type.grain().equals(Grain.DAY)) {
      // The driver moves a time before October 1582 to that day of the Julian calendar.
      return new CalendarReader(type, new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC)));
    }
    return (rows, index) -> {
      String text = rows.getString(index);
      return text == null ? null : Times.parse(text);
    };
  }

  @Override
  public Object parameter(Object value, ValueType type) {
    return value instanceof Date time ? SqlText.withOffset(time, type) : value;
  }
}
