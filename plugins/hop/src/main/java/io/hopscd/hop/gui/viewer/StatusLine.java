package io.hopscd.hop.gui.viewer;

import org.apache.hop.ui.core.PropsUi;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Text that wraps, and takes no room while it is empty. */
public final class StatusLine {
  private final Label label;

  public StatusLine(Composite parent) {
    label = new Label(parent, SWT.WRAP);
    PropsUi.setLook(label);
    GridData place = new GridData(SWT.FILL, SWT.CENTER, true, false);
    // Else a long text would set the width of its window.
    place.widthHint = 100;
    label.setLayoutData(place);
  }

  public void say(String text) {
    show(text, ThemeColor.TEXT);
  }

  public void warn(String text) {
    show(text, ThemeColor.LATE);
  }

  public void fail(String problem) {
    show(Captions.of(problem.replaceAll("\\s+", " ")), ThemeColor.DELETE);
  }

  private void show(String text, ThemeColor color) {
    label.setText(Captions.literal(text));
    label.setForeground(ShapePainter.color(color, Panels.isDark()));
    Panels.setShown(label, !text.isEmpty());
    label.requestLayout();
  }
}
