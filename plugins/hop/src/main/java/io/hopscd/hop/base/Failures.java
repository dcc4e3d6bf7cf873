package io.hopscd.hop.base;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.timeline.HistoryException;
import java.sql.SQLException;

/** Puts Hop's nested exceptions into one line. */
public final class Failures {
  private Failures() {}

  /** The innermost message, unless one of ours explains it on the way. */
  public static String describe(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof HistoryException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return requireNonNullElse(cause.getMessage(), cause.toString()).strip();
  }

  /** Drivers report a full heap as a failure of their own, and DuckDB's keeps only the text. */
  static boolean isFullHeap(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof OutOfMemoryError
        || (failure instanceof SQLException
            && String.valueOf(failure.getMessage()).endsWith("Error: Java heap space"))
        || (cause != null && isFullHeap(cause));
  }
}
