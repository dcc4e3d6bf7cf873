package io.hopscd.core.journal;

import io.hopscd.core.value.Time;
import org.jspecify.annotations.Nullable;

/**
 * A load delivered a source's snapshot anew or corrected, or it withdrew that snapshot.
 *
 * @param scope see {@link Series}
 */
public record SnapshotRecord(
    String source, @Nullable String scope, Time time, long load, boolean withdrawn) {}
