/** Typed rows from CSV files. Only {@link io.hopscd.hop.csv.VfsFiles} needs Hop. */
@NullMarked
package io.hopscd.hop.csv;

import org.jspecify.annotations.NullMarked;
