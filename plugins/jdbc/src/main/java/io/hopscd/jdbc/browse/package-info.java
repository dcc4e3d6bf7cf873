/** Bounded reads for a person who looks at a dimension: its loads, its members and one key. */
@NullMarked
package io.hopscd.jdbc.browse;

import org.jspecify.annotations.NullMarked;
