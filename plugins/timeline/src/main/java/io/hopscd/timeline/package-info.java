/** The rules of a history, free of any engine or database. */
@NullMarked
package io.hopscd.timeline;

import org.jspecify.annotations.NullMarked;
