package io.hopscd.jdbc.dialect;

import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.JdbcValues;
import io.hopscd.timeline.HistoryException;
import java.io.Reader;

/** MariaDB's driver sends even java.time values through the JVM's zone, so times avoid that. */
final class MySqlValues extends JdbcValues {
  static final JdbcValues INSTANCE = new MySqlValues();

  @Override
  public Reader reader(Column column) {
    ValueType type = column.type();
    if (type.equals(MySqlTypes.FLOAT)) {
      return (rows, index) -> {
        double value = (float) rows.getDouble(index);
        return rows.wasNull() ? null : value;
      };
    }
    return type.kind() == Kind.TIME && !type.grain().equals(Grain.DAY)
        ? new CalendarReader(type)
        : super.reader(column);
  }

  @Override
  public Object parameter(Object value, ValueType type) {
    if (value instanceof Double number && !Double.isFinite(number)) {
      throw new HistoryException(
          "This database cannot store " + number + ". Replace it with NULL.");
    }
    return value instanceof Time time ? SqlText.withoutZone(time, type) : value;
  }
}
