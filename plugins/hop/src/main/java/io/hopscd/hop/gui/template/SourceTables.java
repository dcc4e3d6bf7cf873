package io.hopscd.hop.gui.template;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.base.database.OpenStore;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.gui.proposal.SourceFields;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hop.core.row.IRowMeta;

/** Tables of one schema, each of which is a source under its own name. */
public record SourceTables(String connection, String schema, List<SourceFields> sources) {
  public static SourceTables read(
      Context context, String connection, String schema, List<String> names) {
    if (names.isEmpty()) {
      throw new HistoryException("No table is chosen. Choose the tables that hold the changes.");
    }
    return OpenStore.inspect(
        context,
        new TableSettings(connection, schema, ""),
        store -> {
          List<SourceFields> sources = new ArrayList<>();
          for (String name : names.stream().distinct().toList()) {
            Table table = store.require(new TableSettings(connection, schema, name).name(context));
            // As a transform will see them, which is without the limits of the source's columns.
            IRowMeta row = HopTypes.row(table.columns().stream().map(Column::field).toList(), name);
            sources.add(new SourceFields(context.resolve(name), HopTypes.fields(row)));
          }
          return new SourceTables(connection, schema, sources);
        });
  }

  TableSettings place(String table) {
    return new TableSettings(connection, schema, table);
  }
}
