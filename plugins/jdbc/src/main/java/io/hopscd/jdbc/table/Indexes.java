package io.hopscd.jdbc.table;

import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import java.util.Collections;
import java.util.List;

/** Gives a table the indexes that the upkeep of a star searches it by. */
public final class Indexes {
  private Indexes() {}

  /** No statement if an index starts with these columns, or if the database joins without any. */
  public static List<String> statements(
      Store store, Table table, boolean exists, List<Column> columns) {
    List<String> wanted = Column.names(columns);
    boolean needless =
        !store.dialect().joinsByIndex()
            || (exists
                && Index.of(store, table).stream()
                    .anyMatch(
                        index ->
                            Collections.indexOfSubList(Column.names(index.columns()), wanted)
                                == 0));
    return needless ? List.of() : List.of(store.dialect().createIndex(table.name(), columns));
  }
}
