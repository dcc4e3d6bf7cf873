/** Loads a dimension into Iceberg tables with Spark. The history comes from the timeline. */
@NullMarked
package io.hopscd.spark;

import org.jspecify.annotations.NullMarked;
