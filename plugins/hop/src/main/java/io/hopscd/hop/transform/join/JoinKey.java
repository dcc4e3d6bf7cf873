package io.hopscd.hop.transform.join;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field of the facts, and the key field of the versions that it must equal. */
@Getter
@Setter
public class JoinKey {
  @HopMetadataProperty(
      injectionKey = "FACT_KEY_FIELD",
      injectionKeyDescription = "Key field of the facts")
  private String factField = "";

  @HopMetadataProperty(
      injectionKey = "VERSION_KEY_FIELD",
      injectionKeyDescription = "Key field of the versions, if its name differs")
  private String versionField = "";

  public JoinKey() {}

  public JoinKey(String factField, String versionField) {
    this.factField = factField;
    this.versionField = versionField;
  }
}
