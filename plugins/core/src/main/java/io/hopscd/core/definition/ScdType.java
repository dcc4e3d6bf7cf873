package io.hopscd.core.definition;

/** What a change does to an attribute's past. */
public enum ScdType {
  /** The first value delivered, on every version. */
  TYPE_0,
  /** The latest value, on every version. */
  TYPE_1,
  /** The last value within each version. */
  TYPE_1_IN_VERSION,
  /** A change starts a version. */
  TYPE_2,
  /** The latest value, and a column for the one before it. */
  TYPE_3,
  /** Versioned, with a column for the latest value and optionally one for the value before it. */
  TYPE_6;

  /** Whether a version shows only what was delivered up to its end. */
  public boolean staysInVersion() {
    return this == TYPE_2 || this == TYPE_1_IN_VERSION;
  }

  public boolean isVersioned() {
    return this == TYPE_2 || this == TYPE_6;
  }
}
