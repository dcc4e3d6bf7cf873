/** Makes a key's versions from its journal. */
@NullMarked
package io.hopscd.core.fold;

import org.jspecify.annotations.NullMarked;
