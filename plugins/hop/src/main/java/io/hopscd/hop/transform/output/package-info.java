/** SCD bulk output. */
@NullMarked
package io.hopscd.hop.transform.output;

import org.jspecify.annotations.NullMarked;
