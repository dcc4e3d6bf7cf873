/**
 * Typed values: String, Long, BigDecimal, Double, Boolean, byte[] and Date. They are the classes
 * that Hop's rows hold, so a row needs no conversion on its way in or out.
 */
@NullMarked
package io.hopscd.core.value;

import org.jspecify.annotations.NullMarked;
