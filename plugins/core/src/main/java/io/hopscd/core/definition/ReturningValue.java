package io.hopscd.core.definition;

/** What to assume when a value that a correction replaced is delivered again. */
public enum ReturningValue {
  REFUSE,
  /** An old delivery is being loaded again; the correction stands. */
  REPLAY,
  CORRECTION
}
