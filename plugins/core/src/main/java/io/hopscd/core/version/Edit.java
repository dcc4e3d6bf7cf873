package io.hopscd.core.version;

import org.jspecify.annotations.Nullable;

/** One row's part in a load. An inserted row has no {@code before}. */
public record Edit(Action action, @Nullable Object @Nullable [] before, @Nullable Object[] after) {

  /** What happened to the row. */
  public enum Action {
    INSERTED,
    /** It was open, and got an end. */
    CLOSED,
    CHANGED,
    /** It is no longer part of the history. */
    RETIRED
  }
}
