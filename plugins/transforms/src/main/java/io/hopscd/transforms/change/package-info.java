/** What SCD change capture and SCD change apply have in common. */
@NullMarked
package io.hopscd.transforms.change;

import org.jspecify.annotations.NullMarked;
