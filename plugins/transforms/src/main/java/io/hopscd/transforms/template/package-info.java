/** Writes ready pipelines for a few source tables. */
@NullMarked
package io.hopscd.transforms.template;

import org.jspecify.annotations.NullMarked;
