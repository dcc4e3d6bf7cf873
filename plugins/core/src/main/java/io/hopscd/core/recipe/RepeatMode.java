package io.hopscd.core.recipe;

/** Where a repeated field takes its value from. */
public enum RepeatMode {
  /** From rows of the sources that own it, NULL included; other rows repeat that value. */
  CURRENT_WHEN_INDICATED,
  /** From any row where it is not NULL. */
  PREVIOUS_WHEN_NULL,
  /** From the input of the row before, whatever that holds; NULL in a key's first row. */
  PREVIOUS_ROW,
  /** From the output of the row before, so every row gets the value of its key's first row. */
  PREVIOUS_OUTPUT;

  /** Whether the value comes from earlier rows, whatever the sources deliver in this one. */
  public boolean looksBack() {
    return this == PREVIOUS_ROW || this == PREVIOUS_OUTPUT;
  }
}
