package io.hopscd.jdbc.journal;

/** What the log says of the run that did some work. Either may be empty. */
public record RunName(String pipeline, String label) {
  public static final RunName NONE = new RunName("", "");
}
