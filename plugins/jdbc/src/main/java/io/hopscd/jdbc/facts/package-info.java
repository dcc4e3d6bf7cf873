/** Fact tables, and the upkeep of their links. */
@NullMarked
package io.hopscd.jdbc.facts;

import org.jspecify.annotations.NullMarked;
