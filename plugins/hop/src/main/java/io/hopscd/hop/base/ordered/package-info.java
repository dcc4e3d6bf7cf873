/** What the transforms that work on sorted changes or versions share. */
@NullMarked
package io.hopscd.hop.base.ordered;

import org.jspecify.annotations.NullMarked;
