package io.hopscd.hop.transform.output;

import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.metadata.api.HopMetadataPropertyType;

/** A field to write, and its column if that has another name. */
public class ColumnMapping {
  @HopMetadataProperty(injectionKey = "MAPPING_FIELD", injectionKeyDescription = "Field to write")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "MAPPING_COLUMN",
      injectionKeyDescription = "Column that gets the field",
      hopMetadataPropertyType = HopMetadataPropertyType.RDBMS_COLUMN)
  private String column = "";

  public ColumnMapping() {}

  public ColumnMapping(String field, String column) {
    this.field = field;
    this.column = column;
  }

  public String getField() {
    return field;
  }

  public void setField(String field) {
    this.field = field;
  }

  public String getColumn() {
    return column;
  }

  public void setColumn(String column) {
    this.column = column;
  }
}
