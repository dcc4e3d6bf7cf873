/** The dimension table: reading a key's versions, and applying edits to them. */
@NullMarked
package io.hopscd.jdbc.versions;

import org.jspecify.annotations.NullMarked;
