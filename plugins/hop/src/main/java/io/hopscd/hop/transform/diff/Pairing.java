package io.hopscd.hop.transform.diff;

import io.hopscd.core.diff.RowMatch;
import org.apache.hop.core.row.IRowMeta;

/**
 * The settings of a capture or an apply, bound to its inputs.
 *
 * @param working the layout in which the rows of both inputs are compared
 */
public record Pairing(IRowMeta working, IRowMeta output, RowMatch match) {}
