package io.hopscd.jdbc.sql;

import java.util.function.Consumer;

/**
 * How a session waits for a lock that something else holds.
 *
 * @param log hears that a wait has begun
 */
public record LockPolicy(int seconds, Consumer<String> log) {
  /** The limit as databases take it: to them, 0 may mean that there is none. */
  public int millis() {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(1, seconds) * 1000L);
  }
}
