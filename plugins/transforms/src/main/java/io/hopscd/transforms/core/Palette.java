package io.hopscd.transforms.core;

/** Where the transforms stand in Hop's palette, and where their Help buttons lead. */
public final class Palette {
  public static final String CATEGORY =
      "i18n:org.apache.hop.pipeline.transform:BaseTransform.Category.DataWarehouse";
  public static final String DOCS = "https://github.com/hop-scd/hop-scd/blob/main/docs/";

  private Palette() {}
}
