/** Proposes a dimension from its sources or its table, and tries it out. It has no widgets. */
@NullMarked
package io.hopscd.transforms.proposal;

import org.jspecify.annotations.NullMarked;
