/** The entries that record a key's changes. */
@NullMarked
package io.hopscd.core.journal;

import org.jspecify.annotations.NullMarked;
