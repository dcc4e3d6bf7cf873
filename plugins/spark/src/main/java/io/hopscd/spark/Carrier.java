package io.hopscd.spark;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.unix_micros;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values travel through Spark. Times go as wall-clock times or as microseconds since
 * 1970, so that neither the session's zone nor an executor's has a say.
 */
record Carrier(ValueType type) {

  static Carrier[] of(List<Field> fields) {
    return fields.stream().map(field -> new Carrier(field.type())).toArray(Carrier[]::new);
  }

  DataType sparkType() {
    return switch (type.kind()) {
      case TEXT, UUID -> DataTypes.StringType;
      case INTEGER -> DataTypes.LongType;
      case DECIMAL -> DataTypes.createDecimalType(type.size(), type.scale());
      case FLOAT -> DataTypes.DoubleType;
      case BOOLEAN -> DataTypes.BooleanType;
      case BINARY -> DataTypes.BinaryType;
      case TIME -> type.zoned() ? DataTypes.LongType : DataTypes.TimestampNTZType;
    };
  }

  /** A column of a table or a source, in this form. */
  Column carry(Column column) {
    return type.zoned() ? unix_micros(column) : column.cast(sparkType());
  }

  Column nothing() {
    return lit(null).cast(sparkType());
  }

  @Nullable Object pack(@Nullable Object value) {
    return value instanceof Time time ? packTime(time) : value;
  }

  Serializable packTime(Time time) {
    return type.zoned()
        ? DateTimeUtil.microsFromTimestamptz(Times.utc(type.conformTime(time)))
        : Times.local(type.conformInOrder(time));
  }

  @Nullable Object unpack(@Nullable Object value) {
    return value != null && type.kind() == Kind.TIME ? unpackTime(value) : value;
  }

  Time unpackTime(Object value) {
    return value instanceof LocalDateTime local
        ? Times.of(local)
        : Times.of(DateTimeUtil.timestamptzFromMicros((Long) value));
  }
}
