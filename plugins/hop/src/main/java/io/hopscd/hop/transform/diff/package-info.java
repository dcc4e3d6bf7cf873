/** What SCD change capture and SCD change apply have in common. */
@NullMarked
package io.hopscd.hop.transform.diff;

import org.jspecify.annotations.NullMarked;
