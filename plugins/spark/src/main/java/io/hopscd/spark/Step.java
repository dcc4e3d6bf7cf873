package io.hopscd.spark;

/** The points between the commits of a load, in order. A load may die at any of them. */
enum Step {
  FILES_WRITTEN,
  DIMENSION_CREATED,
  TURN_CLAIMED,
  JOURNAL_APPENDED,
  UPDATES_MERGED,
  INSERTS_APPENDED,
  COMMITTED
}
