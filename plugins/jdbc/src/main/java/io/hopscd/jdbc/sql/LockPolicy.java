package io.hopscd.jdbc.sql;

import java.util.function.Consumer;

/**
 * How a session waits for a lock that something else holds.
 *
 * @param log hears that a wait has begun
 */
public record LockPolicy(int seconds, Consumer<String> log) {}
