/** SCD sorted schema merge. */
@NullMarked
package io.hopscd.transforms.merge;

import org.jspecify.annotations.NullMarked;
