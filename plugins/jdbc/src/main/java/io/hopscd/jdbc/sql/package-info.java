/** A connection, its tables and its types, before any dialect comes in. */
@NullMarked
package io.hopscd.jdbc.sql;

import org.jspecify.annotations.NullMarked;
