/** Writes ready pipelines for a few source tables. */
@NullMarked
package io.hopscd.hop.gui.template;

import org.jspecify.annotations.NullMarked;
