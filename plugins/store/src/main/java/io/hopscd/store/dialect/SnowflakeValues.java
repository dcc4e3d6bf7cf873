package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.ColumnTypes;
import io.hopscd.store.sql.JdbcValues;
import io.hopscd.timeline.value.Grain;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.value.ValueType;
import java.io.Reader;
import java.sql.Types;
import java.util.Date;

/** Snowflake's driver does not take java.time values, so times are sent as text. */
final class SnowflakeValues extends JdbcValues {
  @Override
  public Reader reader(Column column) {
    ValueType type = column.type();
    if (type.kind() != Kind.TIME) {
      return super.reader(column);
    }
    if (!type.grain().equals(Grain.DAY)) {
      return new CalendarReader(type);
    }
    return (rows, index) -> {
      String text = rows.getString(index);
      return text == null ? null : Times.parse(text);
    };
  }

  /** All values that a batch binds to one column must have one type. */
  @Override
  public int nullType(Column column) {
    return column.type().kind() == Kind.TIME ? Types.VARCHAR : ColumnTypes.jdbcType(column.type());
  }

  @Override
  public Object parameter(Object value, ValueType type) {
    return value instanceof Date time
        ? SqlText.withoutZone(time, type) + (type.zoned() ? " +00:00" : "")
        : value;
  }
}
