/** The history of a key as a function of the set of its changes, and nothing else. */
@NullMarked
package io.hopscd.timeline.dimension;

import org.jspecify.annotations.NullMarked;
