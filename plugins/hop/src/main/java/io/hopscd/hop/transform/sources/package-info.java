/** Incoming hops as the sources of a dimension. */
@NullMarked
package io.hopscd.hop.transform.sources;

import org.jspecify.annotations.NullMarked;
