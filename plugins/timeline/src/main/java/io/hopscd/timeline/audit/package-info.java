/** Checks a history, whoever wrote it. */
@NullMarked
package io.hopscd.timeline.audit;

import org.jspecify.annotations.NullMarked;
