/** The one load: the step for a key, and the loader around it. */
@NullMarked
package io.hopscd.core.load;

import org.jspecify.annotations.NullMarked;
