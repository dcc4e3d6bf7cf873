/** SCD validity range. */
@NullMarked
package io.hopscd.hop.transform.recipe.validity;

import org.jspecify.annotations.NullMarked;
