/** Rows of a dimension: their layout, their ranges, and the difference between two sets of them. */
@NullMarked
package io.hopscd.core.version;

import org.jspecify.annotations.NullMarked;
