package io.hopscd.hop.transform.sources;

import io.hopscd.core.binding.Input;
import java.util.List;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.pipeline.transform.TransformMeta;

/**
 * One incoming hop.
 *
 * @param inputs its source; or, if it has a source field, each source that it may hold
 * @param sourcePlace the place of the source field, or -1
 */
public record Feed(TransformMeta origin, IRowMeta fields, List<Input> inputs, int sourcePlace) {}
