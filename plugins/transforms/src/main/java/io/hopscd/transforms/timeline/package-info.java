/** SCD timeline. */
@NullMarked
package io.hopscd.transforms.timeline;

import org.jspecify.annotations.NullMarked;
