package io.hopscd.hop.base;

import org.apache.hop.core.exception.HopValueException;
import org.apache.hop.core.row.value.ValueMetaDate;

/** A Date field for a DATE column. Some zones skip midnight, and copying rows must keep it. */
final class ExactDateMeta extends ValueMetaDate {
  ExactDateMeta(String name) {
    super(name);
    // Hop's mark for a date without a time.
    setPrecision(1);
  }

  @Override
  public Object cloneValueData(Object value) throws HopValueException {
    return value instanceof HopTime time ? time.clone() : super.cloneValueData(value);
  }
}
