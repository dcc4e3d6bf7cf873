/** SCD repeat fields. */
@NullMarked
package io.hopscd.transforms.repeat;

import org.jspecify.annotations.NullMarked;
