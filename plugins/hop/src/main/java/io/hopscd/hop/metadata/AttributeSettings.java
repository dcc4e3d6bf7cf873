package io.hopscd.hop.metadata;

import io.hopscd.core.definition.Comparison;
import io.hopscd.core.definition.ScdType;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** An attribute; see {@link io.hopscd.core.definition.Attribute}. */
public class AttributeSettings {
  @HopMetadataProperty private String name = "";

  @HopMetadataProperty private ScdType type = ScdType.TYPE_2;

  @HopMetadataProperty private String dataType = "";

  @HopMetadataProperty private Comparison comparison = Comparison.EXACT;

  /** Separated by commas. */
  @HopMetadataProperty private String sources = "";

  @HopMetadataProperty private String currentColumn = "";

  @HopMetadataProperty private String previousColumn = "";

  public AttributeSettings() {}

  public AttributeSettings(String name, ScdType type) {
    this.name = name;
    this.type = type;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public ScdType getType() {
    return type;
  }

  public void setType(ScdType type) {
    this.type = type;
  }

  public String getDataType() {
    return dataType;
  }

  public void setDataType(String dataType) {
    this.dataType = dataType;
  }

  public Comparison getComparison() {
    return comparison;
  }

  public void setComparison(Comparison comparison) {
    this.comparison = comparison;
  }

  public String getSources() {
    return sources;
  }

  public void setSources(String sources) {
    this.sources = sources;
  }

  public String getCurrentColumn() {
    return currentColumn;
  }

  public void setCurrentColumn(String currentColumn) {
    this.currentColumn = currentColumn;
  }

  public String getPreviousColumn() {
    return previousColumn;
  }

  public void setPreviousColumn(String previousColumn) {
    this.previousColumn = previousColumn;
  }
}
