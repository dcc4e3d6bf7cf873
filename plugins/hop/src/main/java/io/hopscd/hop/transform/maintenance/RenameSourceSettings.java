package io.hopscd.hop.transform.maintenance;

import io.hopscd.core.definition.Definition;
import io.hopscd.hop.base.Context;
import io.hopscd.jdbc.dimension.SourceRenaming;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Store;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** Says which source has a new name. */
@Getter
@Setter
public class RenameSourceSettings {
  @HopMetadataProperty(
      injectionKey = "OLD_SOURCE_NAME",
      injectionKeyDescription = "Name that the source has in the stored history")
  private String oldName = "";

  @HopMetadataProperty(
      injectionKey = "NEW_SOURCE_NAME",
      injectionKeyDescription = "Name that the source now has in the definition")
  private String newName = "";

  SourceRenaming plan(Context context, Store store, TableName table, Definition definition) {
    return new SourceRenaming(
        store,
        table,
        definition,
        context.resolve(oldName).strip(),
        context.resolve(newName).strip());
  }
}
