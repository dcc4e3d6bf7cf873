/** Works out from an existing table what its definition might be. */
@NullMarked
package io.hopscd.jdbc.survey;

import org.jspecify.annotations.NullMarked;
