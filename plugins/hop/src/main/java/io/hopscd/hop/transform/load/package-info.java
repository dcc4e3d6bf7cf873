/** SCD dimension load. */
@NullMarked
package io.hopscd.hop.transform.load;

import org.jspecify.annotations.NullMarked;
