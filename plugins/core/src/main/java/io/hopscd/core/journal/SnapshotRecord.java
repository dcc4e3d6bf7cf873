package io.hopscd.core.journal;

import io.hopscd.core.value.Time;

/** A load delivered a source's snapshot anew or corrected, or it withdrew that snapshot. */
public record SnapshotRecord(String source, Time time, long load, boolean withdrawn) {}
