package io.hopscd.hop.transform.join;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field of the versions that the facts receive. */
@Getter
@Setter
public class ReturnedField {
  @HopMetadataProperty(
      injectionKey = "RETURN_FIELD",
      injectionKeyDescription = "Field of the versions to return")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "RETURN_NAME",
      injectionKeyDescription = "Its name in the output")
  private String rename = "";

  @HopMetadataProperty(
      injectionKey = "RETURN_DEFAULT",
      injectionKeyDescription = "Its value for a fact without a match")
  private String defaultValue = "";

  public ReturnedField() {}

  public ReturnedField(String field, String rename, String defaultValue) {
    this.field = field;
    this.rename = rename;
    this.defaultValue = defaultValue;
  }
}
