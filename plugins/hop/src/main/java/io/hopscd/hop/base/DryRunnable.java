package io.hopscd.hop.base;

/** Settings of a transform that can say what it would store. A preview does just that. */
public interface DryRunnable {
  void setDryRun(boolean dryRun);
}
