/** The windows in which an SCD dimension is made and edited. */
@NullMarked
package io.hopscd.hop.gui.editor;

import org.jspecify.annotations.NullMarked;
