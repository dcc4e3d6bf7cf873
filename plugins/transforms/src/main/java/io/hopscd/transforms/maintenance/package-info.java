/** SCD maintenance. */
@NullMarked
package io.hopscd.transforms.maintenance;

import org.jspecify.annotations.NullMarked;
