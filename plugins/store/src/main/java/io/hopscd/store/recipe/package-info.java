/** The two steps of the recipe that touch the dimension table. */
@NullMarked
package io.hopscd.store.recipe;

import org.jspecify.annotations.NullMarked;
