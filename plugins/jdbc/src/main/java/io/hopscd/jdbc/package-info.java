/** Bulk reads and writes of tables, in one transaction, over plain JDBC. */
@NullMarked
package io.hopscd.jdbc;

import org.jspecify.annotations.NullMarked;
