/** What one load was sent, and which of it the journal lacks. */
@NullMarked
package io.hopscd.core.delivery;

import org.jspecify.annotations.NullMarked;
