/** SCD change capture. */
@NullMarked
package io.hopscd.hop.transform.capture;

import org.jspecify.annotations.NullMarked;
