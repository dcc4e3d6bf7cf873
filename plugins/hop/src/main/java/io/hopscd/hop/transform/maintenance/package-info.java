/** SCD maintenance. */
@NullMarked
package io.hopscd.hop.transform.maintenance;

import org.jspecify.annotations.NullMarked;
