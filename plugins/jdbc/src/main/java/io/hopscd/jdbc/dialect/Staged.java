package io.hopscd.jdbc.dialect;

import java.util.List;

/**
 * Rows made available to one statement.
 *
 * @param relation what goes after FROM, with the alias s
 * @param values an expression of the right type for each staged column
 */
public record Staged(String relation, List<String> values, List<?> parameters) {}
