package io.hopscd.core.definition;

/**
 * How many keys a source may lose at once. An extract that broke off looks just like a mass delete.
 *
 * @param lifted whether any loss is allowed
 */
public record DropLimits(boolean lifted, int shrinkPercent, int dropPercent) {
  public static final int SHRINK_PERCENT = 20;
  public static final int DROP_PERCENT = 50;
  private static final int FEW_FEWER_KEYS = 10;
  private static final int FEW_DROPPED_KEYS = 100;

  public boolean shrinksTooMuch(long before, long after) {
    return exceeds(before - after, before, FEW_FEWER_KEYS, shrinkPercent);
  }

  public boolean dropsTooMany(long before, long dropped) {
    return exceeds(dropped, before, FEW_DROPPED_KEYS, dropPercent);
  }

  private boolean exceeds(long lost, long before, int few, int percent) {
    return !lifted && lost > few && lost * 100 > before * percent;
  }
}
