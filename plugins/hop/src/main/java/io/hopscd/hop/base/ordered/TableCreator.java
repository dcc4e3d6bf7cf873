package io.hopscd.hop.base.ordered;

/** A writer that may create its table, whose column types are then nobody's choice. */
public interface TableCreator {
  boolean mayCreateTable();
}
