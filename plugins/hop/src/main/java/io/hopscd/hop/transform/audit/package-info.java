/** SCD audit. */
@NullMarked
package io.hopscd.hop.transform.audit;

import org.jspecify.annotations.NullMarked;
