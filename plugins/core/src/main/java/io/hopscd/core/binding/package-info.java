/** A definition bound to the types of its table and its inputs. */
@NullMarked
package io.hopscd.core.binding;

import org.jspecify.annotations.NullMarked;
