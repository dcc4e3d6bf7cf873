/** Replaces Hop's Dimension lookup/update by an SCD dimension and its transforms. */
@NullMarked
package io.hopscd.hop.gui.conversion;

import org.jspecify.annotations.NullMarked;
