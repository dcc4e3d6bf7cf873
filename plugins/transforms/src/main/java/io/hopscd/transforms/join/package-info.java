/** SCD temporal join. */
@NullMarked
package io.hopscd.transforms.join;

import org.jspecify.annotations.NullMarked;
