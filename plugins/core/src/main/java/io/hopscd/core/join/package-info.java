/** Joins facts to the versions that were valid at their key dates. */
@NullMarked
package io.hopscd.core.join;

import org.jspecify.annotations.NullMarked;
