package io.hopscd.transforms.ui;

import io.hopscd.timeline.HistoryException;
import io.hopscd.transforms.core.Failures;
import java.util.stream.Stream;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.util.Utils;
import org.apache.hop.ui.core.PropsUi;
import org.apache.hop.ui.core.dialog.ErrorDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

/** Plain widgets in Hop's look, for a parent with a grid layout. */
final class Widgets {
  /** What the user asks for with a button. */
  interface Action {
    void run() throws HopException;
  }

  private Widgets() {}

  static <C extends Control> C styled(C control, GridData place) {
    PropsUi.setLook(control);
    control.setLayoutData(place);
    return control;
  }

  static GridData wide(int columns) {
    GridData place = new GridData(SWT.FILL, SWT.CENTER, true, false, columns, 1);
    // Else a long text would set the width of the dialog.
    place.widthHint = scaled(columns == 1 ? 360 : 640);
    return place;
  }

  static GridData tall(int height) {
    GridData place = wide(2);
    place.verticalAlignment = SWT.FILL;
    place.grabExcessVerticalSpace = true;
    place.heightHint = scaled(height);
    return place;
  }

  static int scaled(int pixels) {
    return (int) (pixels * PropsUi.getNativeZoomFactor());
  }

  static Composite panel(Composite parent, int columns, int margin) {
    Composite panel = new Composite(parent, SWT.NONE);
    PropsUi.setLook(panel);
    GridLayout layout = new GridLayout(columns, false);
    layout.marginWidth = margin;
    layout.marginHeight = margin;
    layout.horizontalSpacing = scaled(8);
    layout.verticalSpacing = scaled(8);
    panel.setLayout(layout);
    return panel;
  }

  static Button button(Composite parent, Messages messages, String key, Action action) {
    Button button = new Button(parent, SWT.PUSH);
    PropsUi.setLook(button);
    button.setText(messages.label(key));
    button.setToolTipText(messages.tooltip(key));
    button.addListener(SWT.Selection, event -> attempt(parent.getShell(), messages, action));
    return button;
  }

  /** Runs an action, and shows what goes wrong in it. */
  static void attempt(Shell shell, Messages messages, Action action) {
    try {
      action.run();
    } catch (HopException | HistoryException e) {
      new ErrorDialog(shell, messages.get("Error.Title"), Failures.describe(e), e);
    }
  }

  /** Hop's composite widgets show only the tooltips of their parts. */
  static void tooltip(Control control, String text) {
    if (Utils.isEmpty(control.getToolTipText())) {
      control.setToolTipText(text);
    }
    if (control instanceof Composite composite) {
      Stream.of(composite.getChildren()).forEach(part -> tooltip(part, text));
    }
  }
}
