package io.hopscd.hop.gui.form;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hop.ui.core.gui.GuiResource;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** The controls that one call added to a {@link Form}, and when they apply. */
public class Line<M> {
  private final List<Control> controls;
  private Predicate<M> enabled = settings -> true;
  private Predicate<M> shown = settings -> true;

  Line(List<Control> controls) {
    this.controls = List.copyOf(controls);
  }

  /** Greys the line out unless the settings on the screen pass this and any earlier test. */
  public final Line<M> enabledWhen(Predicate<M> condition) {
    enabled = enabled.and(condition);
    return this;
  }

  /** Hides the line unless the settings on the screen pass. A hidden value is still saved. */
  public final Line<M> shownWhen(Predicate<M> condition) {
    shown = shown.and(condition);
    return this;
  }

  /** Gives a labelled line another label than that of its key. */
  public final void labelled(String text) {
    ((Label) controls.get(0)).setText(text.replace("&", "&&"));
  }

  /** Returns whether the line came into sight or went out of it. */
  final boolean refresh(M draft) {
    boolean moved = false;
    boolean visible = shown.test(draft);
    for (Control control : controls) {
      enable(control, enabled.test(draft));
      if (control.getLayoutData() instanceof GridData place && place.exclude == visible) {
        place.exclude = !visible;
        control.setVisible(visible);
        control.requestLayout();
        moved = true;
      }
    }
    return moved;
  }

  private static void enable(Control control, boolean enabled) {
    control.setEnabled(enabled);
    if (control.getClass() == Composite.class) {
      Stream.of(((Composite) control).getChildren()).forEach(part -> enable(part, enabled));
    }
    // Hop's look fixes the colours, which hides the system's greying.
    GuiResource colours = GuiResource.getInstance();
    if (control instanceof Label || (control.getStyle() & SWT.CHECK) != 0) {
      control.setForeground(enabled ? colours.getColorBlack() : colours.getColor(140, 140, 140));
    }
  }
}
