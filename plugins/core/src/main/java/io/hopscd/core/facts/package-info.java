/** Keys facts, stores them, and checks the keys of stored ones. */
@NullMarked
package io.hopscd.core.facts;

import org.jspecify.annotations.NullMarked;
