package io.hopscd.transforms.merge;

import org.apache.hop.metadata.api.HopMetadataProperty;

/** An input of the merge, and the name that its rows get as their source. */
public class MergeInput {
  @HopMetadataProperty(
      injectionKey = "INPUT_TRANSFORM",
      injectionKeyDescription = "Name of the input transform")
  private String transform = "";

  @HopMetadataProperty(
      injectionKey = "INPUT_SOURCE",
      injectionKeyDescription = "Source name for the rows of the input")
  private String source = "";

  public MergeInput() {}

  public MergeInput(String transform, String source) {
    this.transform = transform;
    this.source = source;
  }

  public String getTransform() {
    return transform;
  }

  public void setTransform(String transform) {
    this.transform = transform;
  }

  public String getSource() {
    return source;
  }

  public void setSource(String source) {
    this.source = source;
  }
}
