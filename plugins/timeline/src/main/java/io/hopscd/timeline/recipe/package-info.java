/** The steps of the recipe. Each works on the rows of one key, in time order. */
@NullMarked
package io.hopscd.timeline.recipe;

import org.jspecify.annotations.NullMarked;
