package io.hopscd.core.facts;

/** What a fact load did. Where facts have several roles, each counts for the last three. */
public final class FactCounts {
  long inserted;
  long replaced;
  long repeats;
  long onPlaceholders;
  long placeholders;
  long unknown;

  public long inserted() {
    return inserted;
  }

  public long replaced() {
    return replaced;
  }

  /** Stored already, or delivered twice. */
  public long repeats() {
    return repeats;
  }

  /** For a closing summary. */
  @Override
  public String toString() {
    return "%d facts inserted, %d replaced, %d repeats. %d point at a placeholder (%d made), %d at the unknown row"
        .formatted(inserted, replaced, repeats, onPlaceholders, placeholders, unknown);
  }
}
