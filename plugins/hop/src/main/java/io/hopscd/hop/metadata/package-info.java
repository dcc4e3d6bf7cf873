/** The SCD dimension metadata type. Its file is read by {@code Definition}, for every engine. */
@NullMarked
package io.hopscd.hop.metadata;

import org.jspecify.annotations.NullMarked;
