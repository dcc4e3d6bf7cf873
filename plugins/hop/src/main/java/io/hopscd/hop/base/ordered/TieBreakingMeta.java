package io.hopscd.hop.base.ordered;

import io.hopscd.core.recipe.Ties;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import java.util.stream.Stream;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.pipeline.transform.TransformMeta;

/** A step that meets changes with the same source, key and time, and must settle them. */
@Getter
@Setter
public abstract class TieBreakingMeta extends KeyedMeta implements SequenceSetting {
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
    String name = sequenceName(context);
    if (!name.isEmpty()) {
      roles.require(name, Role.SEQUENCE, "sequence field");
    }
    UncomparedFields.offerFromDownstream(context, roles);
  }

  /** A name from upstream holds as far as the first step that settles ties and drops the field. */
  private String sequenceName(Context context) {
    Stream<SequenceSetting> upstream =
        context.upstream().stream()
            .map(TransformMeta::getTransform)
            .takeWhile(meta -> !(meta instanceof TieBreakingMeta))
            .filter(SequenceSetting.class::isInstance)
            .map(SequenceSetting.class::cast);
    return Stream.concat(Stream.of(this), upstream)
        .map(meta -> context.resolve(meta.getSequenceField()))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse("");
  }

  protected final Ties ties(Layout layout) {
    return new Ties(layout, lastRowWins);
  }

  /** Drops the sequence field, which would otherwise make every change a version. */
  protected static IRowMeta withoutSequence(IRowMeta working, Layout layout) {
    IRowMeta output = working.clone();
    if (layout.has(Role.SEQUENCE)) {
      output.removeValueMeta(layout.place(Role.SEQUENCE));
    }
    return output;
  }
}
