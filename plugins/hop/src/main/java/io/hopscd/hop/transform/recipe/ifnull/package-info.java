/** SCD if null. */
@NullMarked
package io.hopscd.hop.transform.recipe.ifnull;

import org.jspecify.annotations.NullMarked;
