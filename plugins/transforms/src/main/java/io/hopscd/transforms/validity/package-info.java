/** SCD validity range. */
@NullMarked
package io.hopscd.transforms.validity;

import org.jspecify.annotations.NullMarked;
