/** SCD fact load. */
@NullMarked
package io.hopscd.hop.transform.facts;

import org.jspecify.annotations.NullMarked;
