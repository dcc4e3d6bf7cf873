package io.hopscd.hop.metadata;

import org.apache.hop.metadata.api.HopMetadataProperty;

/** A column of the business key. */
public class KeySettings {
  @HopMetadataProperty private String name = "";

  @HopMetadataProperty private String dataType = "";

  public KeySettings() {}

  public KeySettings(String name) {
    this.name = name;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getDataType() {
    return dataType;
  }

  public void setDataType(String dataType) {
    this.dataType = dataType;
  }
}
