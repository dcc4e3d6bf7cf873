package io.hopscd.hop.base.ordered;

import io.hopscd.core.recipe.Ties;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A step that meets changes with the same source, key and time, and must settle them. */
@Getter
@Setter
public abstract class TiedMeta extends KeyedMeta {
  @HopMetadataProperty(
      injectionKey = "SEQUENCE_FIELD",
      injectionKeyDescription = "Field that orders changes with the same time")
  private String sequenceField = "";

  @HopMetadataProperty(
      injectionKey = "LAST_ROW_WINS",
      injectionKeyDescription = "Let the last of tied changes win (Y/N)")
  private boolean lastRowWins;

  @Override
  protected void assignOwnRoles(Context context, Roles roles) {
    String name = context.resolve(sequenceField);
    if (!name.isEmpty()) {
      roles.require(name, Role.SEQUENCE, "sequence field");
    }
  }

  protected final Ties ties(Layout layout) {
    return new Ties(layout, lastRowWins);
  }

  /** The sequence field has done its work here. Left in, it would make every change a version. */
  protected static IRowMeta withoutSequence(IRowMeta working, Layout layout) {
    IRowMeta output = working.clone();
    if (layout.has(Role.SEQUENCE)) {
      output.removeValueMeta(layout.place(Role.SEQUENCE));
    }
    return output;
  }
}
