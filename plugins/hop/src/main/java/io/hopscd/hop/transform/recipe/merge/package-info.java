/** SCD sorted schema merge. */
@NullMarked
package io.hopscd.hop.transform.recipe.merge;

import org.jspecify.annotations.NullMarked;
