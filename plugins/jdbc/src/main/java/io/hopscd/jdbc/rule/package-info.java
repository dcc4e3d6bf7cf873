/** The limits of column types, and the spellings in which databases store their values. */
@NullMarked
package io.hopscd.jdbc.rule;

import org.jspecify.annotations.NullMarked;
