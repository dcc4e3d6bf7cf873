package io.hopscd.core.rows;

/** How much one holder of rows may keep in memory. */
public record Budget(int rows, long bytes) {
  private static final long MOST_BYTES = 128L << 20;

  /** A share of the heap small enough for several holders at once. */
  public static Budget of(int rows) {
    return new Budget(rows, Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / 16));
  }

  /**
   * For a chunk that is only appended. No search has to be spread over its rows, and fewer of them
   * are written while they are still in the processor's cache, before a collection copies them.
   */
  public Budget forAppends() {
    return new Budget(Math.max(1, rows / 4), bytes);
  }

  public boolean isSpent(int heldRows, long heldBytes) {
    return heldRows >= rows || heldBytes >= bytes;
  }
}
