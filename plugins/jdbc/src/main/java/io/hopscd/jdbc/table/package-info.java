/** Set-based reads and writes on any table. */
@NullMarked
package io.hopscd.jdbc.table;

import org.jspecify.annotations.NullMarked;
