/** SCD temporal join. */
@NullMarked
package io.hopscd.hop.transform.join;

import org.jspecify.annotations.NullMarked;
