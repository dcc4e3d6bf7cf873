package io.hopscd.hop.gui.proposal;

/** What a source sends, in the terms in which a user knows it. */
public enum SourceKind {
  CHANGES,
  FULL_EXTRACT,
  SNAPSHOTS,
  CHANGE_FEED;

  /** Whether a key that the source leaves out has been deleted. */
  public boolean listsAllKeys() {
    return this == FULL_EXTRACT || this == SNAPSHOTS;
  }
}
