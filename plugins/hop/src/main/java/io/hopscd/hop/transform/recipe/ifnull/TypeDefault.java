package io.hopscd.hop.transform.recipe.ifnull;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** The value that every field of one Hop type takes for NULL, unless it has its own. */
@Getter
@Setter
public class TypeDefault {
  /** As Hop names it: String, Integer, Timestamp. */
  @HopMetadataProperty(
      injectionKey = "TYPE_NAME",
      injectionKeyDescription = "Hop type, such as String or Timestamp")
  private String type = "";

  @HopMetadataProperty(
      injectionKey = "TYPE_VALUE",
      injectionKeyDescription = "Value that replaces NULL in fields of the type")
  private String value = "";

  public TypeDefault() {}

  public TypeDefault(String type, String value) {
    this.type = type;
    this.value = value;
  }
}
