package io.hopscd.jdbc.sql;

/** A parameter that the database reads as the type that its place in the statement calls for. */
public record UntypedText(String text) {}
