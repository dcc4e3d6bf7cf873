package io.hopscd.hop.transform.input;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.jdbc.dimension.KnownAt;
import io.hopscd.jdbc.dimension.KnownVersions;
import io.hopscd.jdbc.table.Store;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** Says which dimension is read as it was known, and when. */
@Getter
@Setter
public class KnownSettings {
  @HopMetadataProperty(
      injectionKey = "KNOWN_DIMENSION",
      injectionKeyDescription = "SCD dimension to read as it was known")
  private String dimension = "";

  @HopMetadataProperty(
      injectionKey = "KNOWN_AT",
      injectionKeyDescription = "Number of a load, or a time in UTC or with an offset")
  private String at = "";

  ScdDimension saved(Context context) {
    return ScdDimension.load(context, context.resolve(dimension));
  }

  KnownAt point(Context context) {
    return KnownAt.parse(context.resolve(at));
  }

  KnownVersions open(Context context, Store store) {
    return new KnownVersions(store, saved(context).spec(context));
  }
}
