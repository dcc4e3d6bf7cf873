package io.hopscd.hop.transform.recipe.ifnull;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** The value that one field takes for NULL. */
@Getter
@Setter
public class FieldDefault {
  @HopMetadataProperty(injectionKey = "FIELD_NAME", injectionKeyDescription = "Name of the field")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "FIELD_VALUE",
      injectionKeyDescription = "Value that replaces NULL in the field")
  private String value = "";

  public FieldDefault() {}

  public FieldDefault(String field, String value) {
    this.field = field;
    this.value = value;
  }
}
