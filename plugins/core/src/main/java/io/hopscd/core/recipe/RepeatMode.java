package io.hopscd.core.recipe;

/** Where a repeated field takes its value from. */
public enum RepeatMode {
  /** From rows of the sources that own it, NULL included; other rows repeat that value. */
  CURRENT_WHEN_INDICATED,
  /** From any row where it is not NULL. */
  PREVIOUS_WHEN_NULL,
  /** From the row before, whatever that holds. */
  PREVIOUS_ROW
}
