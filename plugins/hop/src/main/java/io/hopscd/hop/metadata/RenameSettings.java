package io.hopscd.hop.metadata;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field that delivers a key or an attribute of another name. No source means any source. */
@Getter
@Setter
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
}
