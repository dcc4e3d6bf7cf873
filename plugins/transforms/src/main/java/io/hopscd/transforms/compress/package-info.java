/** SCD compress versions. */
@NullMarked
package io.hopscd.transforms.compress;

import org.jspecify.annotations.NullMarked;
