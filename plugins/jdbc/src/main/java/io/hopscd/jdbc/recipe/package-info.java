/** The two steps of the recipe that touch the dimension table. */
@NullMarked
package io.hopscd.jdbc.recipe;

import org.jspecify.annotations.NullMarked;
