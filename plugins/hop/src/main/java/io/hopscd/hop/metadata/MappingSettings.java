package io.hopscd.hop.metadata;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** Where a definition finds its columns, if it is a template for many dimensions. */
@Getter
@Setter
public class MappingSettings {
  /** On the dimension's connection. Empty where the definition lists its own columns. */
  @HopMetadataProperty private String table = "";

  @HopMetadataProperty private String schema = "";

  /** With the dimension's own table, it picks the rows of the mapping. */
  @HopMetadataProperty private String sourceTable = "";
}
