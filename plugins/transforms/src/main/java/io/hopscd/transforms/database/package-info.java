/** Hop's connections as stores, and the one transaction of a transform that writes. */
@NullMarked
package io.hopscd.transforms.database;

import org.jspecify.annotations.NullMarked;
