/** SCD timeline. */
@NullMarked
package io.hopscd.hop.transform.timeline;

import org.jspecify.annotations.NullMarked;
