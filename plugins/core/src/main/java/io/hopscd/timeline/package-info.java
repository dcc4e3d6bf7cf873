/** Programs that run the Spark job catch {@link HistoryException} under this package name. */
@NullMarked
package io.hopscd.timeline;

import org.jspecify.annotations.NullMarked;
