/** Rows on disk, for the few jobs that cannot be done within one key or one chunk. */
@NullMarked
package io.hopscd.core.rows;

import org.jspecify.annotations.NullMarked;
