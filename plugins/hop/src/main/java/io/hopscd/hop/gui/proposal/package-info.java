/** Proposes a dimension from its sources or its table, and tries it out. It has no widgets. */
@NullMarked
package io.hopscd.hop.gui.proposal;

import org.jspecify.annotations.NullMarked;
