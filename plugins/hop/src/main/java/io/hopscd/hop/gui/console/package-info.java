/** The console of a dimension: its loads, its members, and the tasks that look after it. */
@NullMarked
package io.hopscd.hop.gui.console;

import org.jspecify.annotations.NullMarked;
