package io.hopscd.store.dimension;

import io.hopscd.store.sql.TableName;

/** The names of the tables that are kept beside a dimension. */
public record Companions(TableName dimension) {

  public TableName journal() {
    return named("_journal");
  }

  public TableName state() {
    return named("_state");
  }

  public TableName loads() {
    return named("_loads");
  }

  public TableName snapshots() {
    return named("_snapshots");
  }

  private TableName named(String suffix) {
    return dimension.sibling(dimension.name() + suffix);
  }
}
