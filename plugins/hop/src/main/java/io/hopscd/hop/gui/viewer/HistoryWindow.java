package io.hopscd.hop.gui.viewer;

import static io.hopscd.hop.gui.viewer.Captions.MESSAGES;
import static java.util.Objects.requireNonNull;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Key;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Values;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.gui.form.Manual;
import io.hopscd.hop.gui.form.Widgets;
import io.hopscd.hop.gui.form.Windows;
import io.hopscd.hop.metadata.ScdDimension;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hop.core.Props;
import org.apache.hop.ui.core.ConstUi;
import org.apache.hop.ui.core.PropsUi;
import org.apache.hop.ui.core.gui.GuiResource;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** The viewer's window. It is not modal, and does all slow work on other threads. */
public final class HistoryWindow {
  static final String ICON = "io/hopscd/hop/icons/history.svg";
  private static final int KEYS_IN_A_ROW = 3;

  private final Context context;
  private final boolean dark = PropsUi.getInstance().isDarkMode();
  private final Shell shell;
  private final Composite keyPanel;
  private final List<Text> keyBoxes = new ArrayList<>();
  private final Button show;
  private final Button earlier;
  private final Button later;
  private final Button export;
  private final Label status;
  private final PictureView view;
  private final TableTab<Version> versions;
  private final TableTab<Change> changes;
  private final BackgroundRead reading;
  private final BackgroundRead drawing;
  private Search search = new Search();
  private @Nullable ScdDimension dimension;
  private @Nullable Page page;
  private int drawnWidth;
  private Runnable afterDrawing = () -> {};

  private HistoryWindow(Shell parent, Context context) {
    this.context = context;
    shell = new Shell(parent, SWT.SHELL_TRIM);
    shell.setText(MESSAGES.get("Title"));
    shell.setImage(
        GuiResource.getInstance()
            .getImage(ICON, getClass().getClassLoader(), ConstUi.ICON_SIZE, ConstUi.ICON_SIZE));
    grid(shell, 1, 10);
    reading = new BackgroundRead(shell, this::fail);
    drawing = new BackgroundRead(shell, this::fail);
    Composite bar = grid(new Composite(shell, SWT.NONE), 7, 0);
    bar.setLayoutData(new GridData(SWT.FILL, SWT.TOP, true, false));
    keyPanel = grid(new Composite(bar, SWT.NONE), 1, 0);
    show = Widgets.button(bar, MESSAGES, "Show", this::read);
    show.setEnabled(false);
    shell.setDefaultButton(show);
    new Label(bar, SWT.NONE).setLayoutData(new GridData(SWT.FILL, SWT.CENTER, true, false));
    earlier = Widgets.button(bar, MESSAGES, "Earlier", () -> turn(1));
    later = Widgets.button(bar, MESSAGES, "Later", () -> turn(-1));
    export = Widgets.button(bar, MESSAGES, "Export", this::chooseFile);
    Widgets.button(bar, MESSAGES, "Help", () -> Manual.open(shell, Manual.HISTORY_VIEWER.page()));
    status = new Label(shell, SWT.WRAP);
    PropsUi.setLook(status);
    status.setLayoutData(new GridData(SWT.FILL, SWT.TOP, true, false));
    SashForm halves = new SashForm(shell, SWT.VERTICAL);
    halves.setLayoutData(new GridData(SWT.FILL, SWT.FILL, true, true));
    view = new PictureView(halves, dark, this::selectLine);
    CTabFolder tabs = new CTabFolder(halves, SWT.BORDER);
    PropsUi.setLook(tabs, Props.WIDGET_STYLE_TAB);
    versions = new TableTab<>(tabs, "Rows", dark, view::pixels, v -> reveal(v, v.start()));
    changes = new TableTab<>(tabs, "Changes", dark, view::pixels, c -> reveal(c, c.time()));
    tabs.setSelection(0);
    halves.setSashWidth(8);
    halves.setWeights(66, 34);
    view.onResize(
        () -> {
          if (page != null && view.width() != drawnWidth) {
            draw(page);
          }
        });
    shell.addListener(SWT.Dispose, event -> search.cancel());
    clear();
  }

  /** Returns at once. {@code dimension} is called on another thread. */
  public static Shell open(Shell parent, Context context, Supplier<ScdDimension> dimension) {
    HistoryWindow window = new HistoryWindow(parent, context);
    window.say(MESSAGES.get("Status.Reading"), ThemeColor.TEXT);
    window.reading.start(
        () -> {
          ScdDimension found = dimension.get();
          return Map.entry(found, found.definition(context));
        },
        found -> window.askForKey(found.getKey(), found.getValue()));
    Windows.centre(window.shell, new Point(window.view.pixels(1160), window.view.pixels(750)));
    window.shell.open();
    return window.shell;
  }

  private static Composite grid(Composite panel, int columns, int margin) {
    PropsUi.setLook(panel);
    GridLayout layout = new GridLayout(columns, false);
    layout.marginWidth = margin;
    layout.marginHeight = margin;
    layout.horizontalSpacing = 8;
    panel.setLayout(layout);
    return panel;
  }

  private void askForKey(ScdDimension found, Definition definition) {
    dimension = found;
    shell.setText(MESSAGES.get("Title") + ": " + Captions.of(name()));
    grid(keyPanel, 2 * Math.min(KEYS_IN_A_ROW, definition.keys().size()), 0);
    for (Key key : definition.keys()) {
      Label label = new Label(keyPanel, SWT.NONE);
      PropsUi.setLook(label);
      label.setText(Captions.literal(Captions.fit(Captions.of(key.name()), 160)));
      Text box = new Text(keyPanel, SWT.SINGLE | SWT.BORDER);
      PropsUi.setLook(box);
      box.setToolTipText(MESSAGES.tooltip("Key"));
      box.setLayoutData(
          new GridData(view.pixels(definition.keys().size() == 1 ? 240 : 110), SWT.DEFAULT));
      keyBoxes.add(box);
    }
    show.setEnabled(true);
    say(MESSAGES.get("Status.Start"), ThemeColor.TEXT);
    keyBoxes.get(0).setFocus();
  }

  private String name() {
    return Objects.toString(requireNonNull(dimension).getName(), "");
  }

  private void read() {
    List<String> key = keyBoxes.stream().map(Text::getText).toList();
    search.cancel();
    reading.forget();
    clear();
    if (key.contains("")) {
      fail(MESSAGES.get("Status.Incomplete"));
      return;
    }
    say(MESSAGES.get("Status.Reading"), ThemeColor.TEXT);
    Search started = new Search();
    search = started;
    ScdDimension searched = requireNonNull(dimension);
    reading.start(() -> started.run(context, searched, key), this::present);
  }

  private void clear() {
    page = null;
    drawing.forget();
    view.show(null);
    versions.show(TableContent.empty());
    changes.show(TableContent.empty());
    enableButtons();
  }

  private void present(KeyView history) {
    if (history.isEmpty()) {
      String key = Captions.of(Values.showKey(history.stored().key()));
      say(MESSAGES.get("Status.NoSuchKey", key), ThemeColor.LATE);
      return;
    }
    say(history.stored().complete() ? "" : MESSAGES.get("Status.Limit"), ThemeColor.LATE);
    versions.show(TableContent.ofVersions(history));
    changes.show(TableContent.ofChanges(history));
    afterDrawing = () -> view.scrollToEnd(true);
    draw(new Page(history, 0));
  }

  private void draw(Page wanted) {
    page = wanted;
    int width = view.width();
    drawnWidth = width;
    String name = name();
    enableButtons();
    drawing.start(
        () -> Lanes.draw(wanted, name, width),
        picture -> {
          view.show(picture);
          afterDrawing.run();
          afterDrawing = () -> {};
          enableButtons();
        });
  }

  private void enableButtons() {
    boolean paged = page != null && page.count() > 1;
    earlier.setVisible(paged);
    later.setVisible(paged);
    earlier.setEnabled(page != null && page.hasEarlier());
    later.setEnabled(page != null && page.hasLater());
    export.setEnabled(view.picture() != null);
  }

  private void turn(int back) {
    afterDrawing = () -> view.scrollToEnd(back > 0);
    draw(requireNonNull(page).turn(back));
  }

  /** A null time is the low date. */
  private void reveal(Object subject, @Nullable Time time) {
    Page shown = requireNonNull(page);
    Page wanted =
        time == null
            ? new Page(shown.history(), shown.count() - 1)
            : Page.holding(shown.history(), time);
    if (wanted.equals(shown)) {
      view.reveal(subject);
    } else {
      afterDrawing = () -> view.reveal(subject);
      draw(wanted);
    }
  }

  private void selectLine(Object subject) {
    versions.select(subject);
    changes.select(subject);
  }

  private void chooseFile() {
    Picture picture = requireNonNull(view.picture());
    FileDialog dialog = new FileDialog(shell, SWT.SAVE);
    dialog.setFilterExtensions(new String[] {"*.svg"});
    dialog.setFileName("history.svg");
    dialog.setOverwrite(true);
    String file = dialog.open();
    if (file != null) {
      new BackgroundRead(shell, problem -> fail(MESSAGES.get("Status.NotSaved", file, problem)))
          .start(
              () -> Files.writeString(Path.of(file), Svg.of(picture, dark)),
              saved -> say(MESSAGES.get("Status.Saved", file), ThemeColor.TEXT));
    }
  }

  private void fail(String problem) {
    say(Captions.of(problem.replaceAll("\\s+", " ")), ThemeColor.DELETE);
  }

  private void say(String text, ThemeColor color) {
    status.setText(Captions.literal(text));
    status.setForeground(ShapePainter.color(color, dark));
    status.setVisible(!text.isEmpty());
    ((GridData) status.getLayoutData()).exclude = text.isEmpty();
    shell.layout(true, true);
  }
}
