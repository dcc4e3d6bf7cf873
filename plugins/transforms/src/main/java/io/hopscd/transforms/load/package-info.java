/** SCD dimension load. */
@NullMarked
package io.hopscd.transforms.load;

import org.jspecify.annotations.NullMarked;
