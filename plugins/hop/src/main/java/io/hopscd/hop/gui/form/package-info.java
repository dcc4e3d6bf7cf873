/** What dialogs and editors are built from. Start at {@link io.hopscd.hop.gui.form.Form}. */
@NullMarked
package io.hopscd.hop.gui.form;

import org.jspecify.annotations.NullMarked;
