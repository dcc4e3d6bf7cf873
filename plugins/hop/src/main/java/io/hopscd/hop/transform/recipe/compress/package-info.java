/** SCD compress versions. */
@NullMarked
package io.hopscd.hop.transform.recipe.compress;

import org.jspecify.annotations.NullMarked;
