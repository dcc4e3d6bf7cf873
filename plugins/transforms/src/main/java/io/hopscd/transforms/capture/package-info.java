/** SCD change capture. */
@NullMarked
package io.hopscd.transforms.capture;

import org.jspecify.annotations.NullMarked;
