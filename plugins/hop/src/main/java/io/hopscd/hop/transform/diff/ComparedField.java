package io.hopscd.hop.transform.diff;

import io.hopscd.core.definition.Comparison;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field whose values are compared. */
@Getter
@Setter
public class ComparedField {
  @HopMetadataProperty(injectionKey = "VALUE_FIELD", injectionKeyDescription = "Field to compare")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "VALUE_COMPARISON",
      injectionKeyDescription = "EXACT, IGNORE_CASE, IGNORE_BLANKS or IGNORE_CASE_AND_BLANKS")
  private Comparison comparison = Comparison.EXACT;

  public ComparedField() {}

  public ComparedField(String field, Comparison comparison) {
    this.field = field;
    this.comparison = comparison;
  }
}
