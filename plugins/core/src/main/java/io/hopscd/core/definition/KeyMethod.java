package io.hopscd.core.definition;

/** Where new surrogate keys come from. */
public enum KeyMethod {
  /** One more than the highest so far, which the load's lock makes safe. */
  COUNTER,
  SEQUENCE,
  /** The database numbers the column itself. */
  IDENTITY,
  UUID
}
