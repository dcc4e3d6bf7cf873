/** The history viewer: one key's versions and changes, as a picture and as rows. */
@NullMarked
package io.hopscd.hop.gui.viewer;

import org.jspecify.annotations.NullMarked;
