package io.hopscd.core.definition;

import java.util.UUID;

/** Where new surrogate keys come from. */
public enum KeyMethod {
  /** One more than the highest so far, which the load's lock makes safe. */
  COUNTER,
  SEQUENCE,
  /** The database numbers the column itself. */
  IDENTITY,
  UUID;

  /** The default key of the unknown row. */
  public String zero() {
    return this == UUID ? new java.util.UUID(0, 0).toString() : "0";
  }
}
