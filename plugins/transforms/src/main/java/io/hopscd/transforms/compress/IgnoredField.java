package io.hopscd.transforms.compress;

import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field whose change starts no version. */
public class IgnoredField {
  /** Which of the merged rows gives its value. */
  public enum Keep {
    LAST,
    FIRST
  }

  @HopMetadataProperty(injectionKey = "IGNORED_FIELD")
  private String field = "";

  @HopMetadataProperty(injectionKey = "IGNORED_KEEP")
  private Keep keep = Keep.LAST;

  public IgnoredField() {}

  public IgnoredField(String field, Keep keep) {
    this.field = field;
    this.keep = keep;
  }

  public String getField() {
    return field;
  }

  public void setField(String field) {
    this.field = field;
  }

  public Keep getKeep() {
    return keep;
  }

  public void setKeep(Keep keep) {
    this.keep = keep;
  }
}
