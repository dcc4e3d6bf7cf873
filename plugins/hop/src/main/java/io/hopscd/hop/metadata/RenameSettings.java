package io.hopscd.hop.metadata;

import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field that delivers a key or an attribute of another name. No source means any source. */
public class RenameSettings {
  @HopMetadataProperty private String source = "";

  @HopMetadataProperty private String field = "";

  @HopMetadataProperty private String column = "";

  public RenameSettings() {}

  public RenameSettings(String source, String field, String column) {
    this.source = source;
    this.field = field;
    this.column = column;
  }

  public String getSource() {
    return source;
  }

  public void setSource(String source) {
    this.source = source;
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
