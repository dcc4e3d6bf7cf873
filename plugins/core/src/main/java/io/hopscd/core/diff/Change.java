package io.hopscd.core.diff;

import java.util.Locale;

/** What became of a key between before and after. */
public enum Change {
  COPY,
  INSERT,
  DELETE,
  EDIT;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
