package io.hopscd.store.dimension;

import io.hopscd.store.Store;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import java.util.stream.Stream;

/** The names of the tables that are kept beside a dimension. */
public record Companions(TableName dimension) {

  public TableName journal() {
    return named("_journal");
  }

  /** Whether the journal exists and has rows. */
  public boolean hasEntries(Store store) {
    return store.describe(journal()).filter(found -> !store.isEmpty(found.name())).isPresent();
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

  /** The table of current rows, whose name is the user's choice. */
  TableName current(String name) {
    if (Stream.of(dimension, journal(), state(), loads(), snapshots())
        .anyMatch(taken -> taken.name().equalsIgnoreCase(name))) {
      throw new HistoryException(
          "The table of current rows cannot be %s, which holds the history. Choose another name."
              .formatted(name));
    }
    return dimension.sibling(name);
  }

  private TableName named(String suffix) {
    return dimension.sibling(dimension.name() + suffix);
  }
}
