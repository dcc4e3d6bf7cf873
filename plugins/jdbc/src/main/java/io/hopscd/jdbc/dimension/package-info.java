/** A dimension with its journal: loading it in any order, and looking after it. */
@NullMarked
package io.hopscd.jdbc.dimension;

import org.jspecify.annotations.NullMarked;
