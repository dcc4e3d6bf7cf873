/** The difference between two sorted sets of rows: finding it, and applying it. */
@NullMarked
package io.hopscd.timeline.change;

import org.jspecify.annotations.NullMarked;
