/** SCD repeat fields. */
@NullMarked
package io.hopscd.hop.transform.recipe.repeat;

import org.jspecify.annotations.NullMarked;
