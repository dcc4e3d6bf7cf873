package io.hopscd.hop.base;

import io.hopscd.core.value.ColumnRule;
import io.hopscd.core.value.ValueType;
import org.apache.hop.core.exception.HopValueException;
import org.apache.hop.core.row.value.ValueMetaTimestamp;

/**
 * A Timestamp field that knows its column's type, and keeps a skipped hour when rows are copied.
 */
final class ExactTimestampMeta extends ValueMetaTimestamp {
  private final ValueType valueType;

  ExactTimestampMeta(String name, ValueType valueType) {
    super(name);
    this.valueType = valueType.withRule(ColumnRule.NONE);
  }

  ValueType valueType() {
    return valueType;
  }

  @Override
  public Object cloneValueData(Object value) throws HopValueException {
    return value instanceof HopTime time ? time.clone() : super.cloneValueData(value);
  }
}
