/** What a user says about a dimension, validated and free of any engine. */
@NullMarked
package io.hopscd.core.definition;

import org.jspecify.annotations.NullMarked;
