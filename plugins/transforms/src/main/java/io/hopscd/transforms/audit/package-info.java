/** SCD audit. */
@NullMarked
package io.hopscd.transforms.audit;

import org.jspecify.annotations.NullMarked;
