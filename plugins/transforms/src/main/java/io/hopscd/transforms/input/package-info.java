/** SCD sorted input. */
@NullMarked
package io.hopscd.transforms.input;

import org.jspecify.annotations.NullMarked;
