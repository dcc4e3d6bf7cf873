package io.hopscd.jdbc.recipe;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Role;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Fill;
import io.hopscd.jdbc.versions.VersionTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses to carry a stale value into new versions when a source has stopped delivering a column.
 * The table does not say who fills which column. So a column that the input lacks counts as lost
 * unless it has a default, is listed as kept, or the table names a source that this run leaves out.
 */
final class LostColumns {
  private final VersionTable history;
  private final List<String> sources;
  private int[] suspects;

  LostColumns(VersionTable history, RecipeTarget target) {
    this.history = history;
    sources = target.sources();
    if (history.hadRows()) {
      target.keptColumns().forEach(history.table()::require);
    }
    List<Column> columns = history.columns();
    suspects =
        Arrays.stream(history.layout().all(Role.FOREIGN))
            .filter(place -> columns.get(place).fill() == Fill.NULL)
            .filter(place -> Field.indexOf(target.keptColumns(), columns.get(place).name()) < 0)
            .toArray();
  }

  /** Takes the rows that are about to be written, with the values that they inherited. */
  void check(List<Edit> edits) {
    for (int i = 0; i < edits.size() && suspects.length > 0; i++) {
      @Nullable Object[] row = edits.get(i).after();
      for (int place : suspects) {
        if (row[place] != null) {
          requireLeftOutSource(row, place);
          suspects = new int[0];
          return;
        }
      }
    }
  }

  private void requireLeftOutSource(@Nullable Object[] row, int place) {
    List<String> stored = storedSources();
    if (sources.isEmpty() ? stored.size() < 2 : sources.containsAll(stored)) {
      throw history
          .layout()
          .fault(
              row,
              "the input lacks column %s, which has stored values. If a source has lost or renamed that field, bring it back. If the column is filled by other means or no longer delivered, list it under \"Columns that the input lacks\" in SCD dimension update."
                  .formatted(history.columns().get(place).name()));
    }
  }

  private List<String> storedSources() {
    if (!history.layout().has(Role.SOURCE)) {
      return List.of();
    }
    Names names = history.store().dialect().names();
    String column = names.quote(history.layout().field(Role.SOURCE).name());
    String sql =
        "SELECT DISTINCT %s FROM %s WHERE %1$s IS NOT NULL"
            .formatted(column, names.quote(history.table().name()));
    return history.store().session().list(sql, List.of(), row -> row.getString(1)).stream()
        .flatMap(list -> Stream.of(ValueType.withoutPadding(list).split(",", -1)))
        .distinct()
        .toList();
  }
}
