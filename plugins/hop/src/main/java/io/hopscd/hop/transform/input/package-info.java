/** SCD sorted input. */
@NullMarked
package io.hopscd.hop.transform.input;

import org.jspecify.annotations.NullMarked;
