/** One member's history as a picture and as tables, and the widgets that show those. */
@NullMarked
package io.hopscd.hop.gui.viewer;

import org.jspecify.annotations.NullMarked;
