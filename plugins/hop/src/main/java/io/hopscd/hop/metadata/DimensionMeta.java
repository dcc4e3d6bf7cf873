package io.hopscd.hop.metadata;

import io.hopscd.core.definition.Definition;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.jdbc.dimension.DimensionSpec;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A transform that works on an SCD dimension. */
@Getter
@Setter
public abstract class DimensionMeta extends ScdMeta {
  @HopMetadataProperty(
      injectionKey = "DIMENSION",
      injectionKeyDescription = "Name of the SCD dimension")
  private String dimension = "";

  public ScdDimension saved(Context context) {
    return ScdDimension.load(context, context.resolve(dimension));
  }

  public Definition definition(Context context) {
    return saved(context).definition(context);
  }

  public TableSettings tableSettings(Context context) {
    return saved(context).getTarget();
  }

  public DimensionSpec spec(Context context) {
    return saved(context).spec(context);
  }
}
