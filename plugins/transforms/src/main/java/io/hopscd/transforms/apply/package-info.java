/** SCD change apply. */
@NullMarked
package io.hopscd.transforms.apply;

import org.jspecify.annotations.NullMarked;
