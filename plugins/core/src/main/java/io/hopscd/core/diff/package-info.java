/** The difference between two sorted sets of rows: finding it, and applying it. */
@NullMarked
package io.hopscd.core.diff;

import org.jspecify.annotations.NullMarked;
