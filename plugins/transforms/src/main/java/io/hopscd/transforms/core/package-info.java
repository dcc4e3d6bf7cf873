/** What all transforms share: reading rows, stopping, connecting and committing. */
@NullMarked
package io.hopscd.transforms.core;

import org.jspecify.annotations.NullMarked;
