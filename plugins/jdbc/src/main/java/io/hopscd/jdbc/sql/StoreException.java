package io.hopscd.jdbc.sql;

import static java.util.Objects.requireNonNull;

import io.hopscd.timeline.HistoryException;
import java.sql.SQLException;

/** The database refused something, or could not be reached. */
public final class StoreException extends HistoryException {
  private static final long serialVersionUID = 1;

  public StoreException(String doing, SQLException cause) {
    super(doing + " failed: " + cause.getMessage(), cause);
  }

  /** The same error with advice, so that callers can still tell what the database said. */
  StoreException(StoreException plain, String advice) {
    super(plain.getMessage() + " " + advice, plain.error());
  }

  public SQLException error() {
    return (SQLException) requireNonNull(getCause());
  }
}
