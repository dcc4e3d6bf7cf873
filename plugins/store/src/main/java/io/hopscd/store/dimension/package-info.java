/** A dimension with its journal: loading it in any order, and looking after it. */
@NullMarked
package io.hopscd.store.dimension;

import org.jspecify.annotations.NullMarked;
