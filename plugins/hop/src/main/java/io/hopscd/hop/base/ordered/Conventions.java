package io.hopscd.hop.base.ordered;

/** The field names that the transforms assume until the user says otherwise. */
public final class Conventions {
  public static final String TIME = "last_changed_ts";
  public static final String FIRST_CHANGE = "first_changed_ts";
  public static final String FROM = "from_ts";
  public static final String TO = "to_ts";
  public static final String SOURCE = "record_source";

  /** Travels from SCD validity range to SCD dimension update, and is never a column. */
  public static final String STORED_CHANGE = "scd_stored_ts";

  private Conventions() {}
}
