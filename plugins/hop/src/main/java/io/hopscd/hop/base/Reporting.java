package io.hopscd.hop.base;

import java.util.Optional;

/** A transform that tells a window how its work goes. Any thread may ask. */
public interface Reporting {
  /** 0 where the work is not counted in keys. */
  long keysDone();

  /** Empty until the work is whole, and committed if it writes. */
  Optional<String> summary();

  /** Empty unless this transform has failed. */
  Optional<String> failure();
}
