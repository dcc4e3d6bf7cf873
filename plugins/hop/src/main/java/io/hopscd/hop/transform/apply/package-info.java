/** SCD change apply. */
@NullMarked
package io.hopscd.hop.transform.apply;

import org.jspecify.annotations.NullMarked;
