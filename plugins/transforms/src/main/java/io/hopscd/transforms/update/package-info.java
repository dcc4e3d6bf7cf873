/** SCD dimension update. */
@NullMarked
package io.hopscd.transforms.update;

import org.jspecify.annotations.NullMarked;
