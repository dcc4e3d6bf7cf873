package io.hopscd.transforms.definition;

import io.hopscd.timeline.definition.Definition;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.ScdMeta;
import io.hopscd.transforms.database.TableSettings;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A transform that works on an SCD dimension. */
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

  public String getDimension() {
    return dimension;
  }

  public void setDimension(String dimension) {
    this.dimension = dimension;
  }
}
