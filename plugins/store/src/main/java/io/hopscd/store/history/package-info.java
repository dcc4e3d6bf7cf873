/** The dimension table: reading a key's versions, and applying edits to them. */
@NullMarked
package io.hopscd.store.history;

import org.jspecify.annotations.NullMarked;
