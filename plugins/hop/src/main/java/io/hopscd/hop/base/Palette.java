package io.hopscd.hop.base;

/** Where the transforms stand in Hop's palette, and how they name their page of the manual. */
public final class Palette {
  public static final String CATEGORY =
      "i18n:org.apache.hop.pipeline.transform:BaseTransform.Category.DataWarehouse";

  /** Hop sorts categories and their transforms by name, so the numbered steps follow, in order. */
  public static final String RECIPE = "Data Warehouse: SCD recipe";

  /**
   * Goes before a page's path under docs. Hop opens no local file as help, and appends what is no
   * web address to that of its own manual. As a fragment, the path leaves that address sound.
   */
  public static final String DOCS = "#";

  private Palette() {}
}
