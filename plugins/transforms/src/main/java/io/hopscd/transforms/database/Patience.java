package io.hopscd.transforms.database;

import io.hopscd.timeline.HistoryException;
import io.hopscd.transforms.core.Context;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.hop.core.logging.ILogChannel;

/** Waits for a turn, up to the limit in a variable. */
final class Patience {
  private static final String VARIABLE = "SCD_LOCK_WAIT_SECONDS";
  private static final int DEFAULT_SECONDS = 3600;
  private static final long PAUSE_NANOS = 100_000_000;

  private Patience() {}

  /** Repeats {@code attempt} until it succeeds. It ends the wait by throwing. */
  static void await(Context context, ILogChannel log, String what, BooleanSupplier attempt) {
    int seconds = context.number(VARIABLE, DEFAULT_SECONDS);
    long start = System.nanoTime();
    for (boolean told = false; !attempt.getAsBoolean(); told = true) {
      if (!told) {
        log.logBasic("Waiting for " + what + ".");
      }
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(seconds)) {
        throw new HistoryException(
            "Gave up after %d seconds of waiting for %s. Run again later, or raise the variable %s."
                .formatted(seconds, what, VARIABLE));
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}
