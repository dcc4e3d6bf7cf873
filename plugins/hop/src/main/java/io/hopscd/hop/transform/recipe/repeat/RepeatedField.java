package io.hopscd.hop.transform.recipe.repeat;

import io.hopscd.core.recipe.RepeatMode;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** One field to repeat. A field that several sources deliver is listed once for each. */
@Getter
@Setter
public class RepeatedField {
  @HopMetadataProperty(injectionKey = "FIELD_NAME", injectionKeyDescription = "Name of the field")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "FIELD_MODE",
      injectionKeyDescription =
          "How to repeat: CURRENT_WHEN_INDICATED, PREVIOUS_WHEN_NULL, PREVIOUS_ROW or PREVIOUS_OUTPUT")
  private RepeatMode mode = RepeatMode.CURRENT_WHEN_INDICATED;

  @HopMetadataProperty(
      injectionKey = "FIELD_INDICATOR_VALUE",
      injectionKeyDescription = "Source that owns the field")
  private String indicatorValue = "";

  /** Empty to fill the field in place. */
  @HopMetadataProperty(
      injectionKey = "FIELD_TARGET",
      injectionKeyDescription = "New field for the result, or empty to fill in place")
  private String target = "";

  public RepeatedField() {}

  public RepeatedField(String field, RepeatMode mode, String indicatorValue) {
    this.field = field;
    this.mode = mode;
    this.indicatorValue = indicatorValue;
  }
}
