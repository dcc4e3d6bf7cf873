/** Gives a journal to a table that something else filled. */
@NullMarked
package io.hopscd.core.adoption;

import org.jspecify.annotations.NullMarked;
