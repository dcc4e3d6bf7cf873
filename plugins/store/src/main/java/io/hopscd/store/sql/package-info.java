/** A connection, its tables and its types, before any dialect comes in. */
@NullMarked
package io.hopscd.store.sql;

import org.jspecify.annotations.NullMarked;
