/** SCD bulk output. */
@NullMarked
package io.hopscd.transforms.output;

import org.jspecify.annotations.NullMarked;
