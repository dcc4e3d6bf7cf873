/** SCD dimension update. */
@NullMarked
package io.hopscd.hop.transform.recipe.update;

import org.jspecify.annotations.NullMarked;
