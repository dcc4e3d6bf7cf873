/** What differs between databases. Nothing here knows what a history is. */
@NullMarked
package io.hopscd.store.dialect;

import org.jspecify.annotations.NullMarked;
