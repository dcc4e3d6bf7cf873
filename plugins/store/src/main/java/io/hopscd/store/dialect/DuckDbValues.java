package io.hopscd.store.dialect;

import io.hopscd.store.sql.Column;
import io.hopscd.store.sql.JdbcValues;
import io.hopscd.timeline.value.Kind;
import java.io.Reader;
import java.sql.Blob;

/** Older versions of DuckDB's driver give binary values only as a Blob. */
final class DuckDbValues extends JdbcValues {
  static final JdbcValues INSTANCE = new DuckDbValues();

  @Override
  public Reader reader(Column column) {
    if (column.type().kind() != Kind.BINARY) {
      return super.reader(column);
    }
    return (rows, index) -> {
      Blob blob = rows.getBlob(index);
      return blob == null ? null : blob.getBytes(1, (int) blob.length());
    };
  }
}
