/** Checks a history, whoever wrote it. */
@NullMarked
package io.hopscd.core.audit;

import org.jspecify.annotations.NullMarked;
