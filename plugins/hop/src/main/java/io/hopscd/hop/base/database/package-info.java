/** Hop's connections as stores, and the one transaction of a transform that writes. */
@NullMarked
package io.hopscd.hop.base.database;

import org.jspecify.annotations.NullMarked;
