/** SCD if null. */
@NullMarked
package io.hopscd.transforms.ifnull;

import org.jspecify.annotations.NullMarked;
