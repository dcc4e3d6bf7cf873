/** What the transforms that work on sorted changes or versions share. */
@NullMarked
package io.hopscd.transforms.history;

import org.jspecify.annotations.NullMarked;
