/** Hop looks for the editor of a type in hop.metadata under this package name. */
@NullMarked
package io.hopscd.hop.ui.metadata;

import org.jspecify.annotations.NullMarked;
