/** Incoming hops as the sources of a dimension. */
@NullMarked
package io.hopscd.transforms.feed;

import org.jspecify.annotations.NullMarked;
