/** What dialogs and editors are built from. Start at {@link io.hopscd.transforms.ui.Form}. */
@NullMarked
package io.hopscd.transforms.ui;

import org.jspecify.annotations.NullMarked;
