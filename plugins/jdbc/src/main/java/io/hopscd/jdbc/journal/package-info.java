/** The journal and the other tables that are kept beside a dimension. */
@NullMarked
package io.hopscd.jdbc.journal;

import org.jspecify.annotations.NullMarked;
