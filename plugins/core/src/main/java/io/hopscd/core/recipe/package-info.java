/** The steps of the recipe. Each works on the rows of one key, in time order. */
@NullMarked
package io.hopscd.core.recipe;

import org.jspecify.annotations.NullMarked;
