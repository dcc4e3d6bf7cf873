package io.hopscd.hop.transform.recipe.compress;

import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A field whose change starts no version. */
@Getter
@Setter
public class IgnoredField {
  /** Which of the merged rows gives its value. */
  public enum Keep {
    LAST,
    FIRST
  }

  @HopMetadataProperty(
      injectionKey = "IGNORED_FIELD",
      injectionKeyDescription = "Field whose change starts no version")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "IGNORED_KEEP",
      injectionKeyDescription = "Value to keep: LAST or FIRST")
  private Keep keep = Keep.LAST;

  public IgnoredField() {}

  public IgnoredField(String field, Keep keep) {
    this.field = field;
    this.keep = keep;
  }
}
