/** What differs between databases. Nothing here knows what a history is. */
@NullMarked
package io.hopscd.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
