package io.hopscd.spark;

import java.io.Serializable;

/**
 * What a load did.
 *
 * @param read rows of the sources
 * @param repeats of them, those that were stored already or delivered twice
 * @param late those that are earlier than a stored change of their key
 * @param corrections those that replaced a stored change
 * @param inserted new versions
 * @param updated versions that were closed, changed or retired
 */
public record LoadResult(
    long read, long repeats, long late, long corrections, long inserted, long updated)
    implements Serializable {
  static final LoadResult NOTHING = new LoadResult(0, 0, 0, 0, 0, 0);

  LoadResult plus(LoadResult other) {
    return new LoadResult(
        read + other.read,
        repeats + other.repeats,
        late + other.late,
        corrections + other.corrections,
        inserted + other.inserted,
        updated + other.updated);
  }

  @Override
  public String toString() {
    return read
        + " changes read: "
        + repeats
        + " repeats, "
        + late
        + " late changes, "
        + corrections
        + " corrections. "
        + inserted
        + " versions inserted, "
        + updated
        + " updated.";
  }
}
