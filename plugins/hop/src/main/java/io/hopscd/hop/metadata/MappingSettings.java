package io.hopscd.hop.metadata;

import org.apache.hop.metadata.api.HopMetadataProperty;

/** Where a definition finds its columns, if it is a template for many dimensions. */
public class MappingSettings {
  /** On the dimension's connection. Empty where the definition lists its own columns. */
  @HopMetadataProperty private String table = "";

  @HopMetadataProperty private String schema = "";

  /** With the dimension's own table, it picks the rows of the mapping. */
  @HopMetadataProperty private String sourceTable = "";

  public String getTable() {
    return table;
  }

  public void setTable(String table) {
    this.table = table;
  }

  public String getSchema() {
    return schema;
  }

  public void setSchema(String schema) {
    this.schema = schema;
  }

  public String getSourceTable() {
    return sourceTable;
  }

  public void setSourceTable(String sourceTable) {
    this.sourceTable = sourceTable;
  }
}
