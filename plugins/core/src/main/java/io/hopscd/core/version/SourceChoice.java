package io.hopscd.core.version;

/** Which of the sources folded into a version its record source names. */
public enum SourceChoice {
  LAST,
  FIRST,
  DISTINCT_LIST
}
