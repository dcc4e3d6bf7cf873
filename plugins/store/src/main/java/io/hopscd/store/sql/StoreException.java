package io.hopscd.store.sql;

import io.hopscd.timeline.HistoryException;
import java.sql.SQLException;

/** The database refused something, or could not be reached. */
public final class StoreException extends HistoryException {
  private static final long serialVersionUID = 1;

  public StoreException(String doing, SQLException cause) {
    super(doing + " failed: " + cause.getMessage(), cause);
  }
}
