/** Which row of a dimension a date resolves to, and what follows when that changes. */
@NullMarked
package io.hopscd.core.star;

import org.jspecify.annotations.NullMarked;
