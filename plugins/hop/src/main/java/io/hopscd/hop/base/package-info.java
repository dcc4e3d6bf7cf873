/** What all transforms share: reading rows, stopping, connecting and committing. */
@NullMarked
package io.hopscd.hop.base;

import org.jspecify.annotations.NullMarked;
