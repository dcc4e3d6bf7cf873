package io.hopscd.core.recipe;

import io.hopscd.core.version.Ends;
import io.hopscd.core.version.SourceChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the steps after this one did to the stored versions. A change that is loaded again can be
 * recognised only with that in mind.
 *
 * @param sourceChoice what the record source of a stored version says
 * @param defaults for each field, what NULL was stored as
 */
public record DownstreamSettings(
    Ends ends,
    StoredPrecision precision,
    SourceChoice sourceChoice,
    List<@Nullable Object> defaults) {}
