package io.hopscd.hop.gui.viewer;

import static io.hopscd.hop.gui.viewer.Captions.MESSAGES;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.hop.ui.core.PropsUi;
import org.apache.hop.ui.core.gui.GuiResource;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A tab with a read-only table. */
final class SheetTab<T> {
  /** Native tables take seconds to make many more. Other columns are a choice away. */
  private static final int MOST_COLUMNS = 30;

  private static final int SAMPLED_LINES = 20;

  private final CTabItem tab;
  private final Table table;
  private final Combo stretches;
  private final IntUnaryOperator pixels;
  private Sheet<T> sheet = Sheet.empty();
  private List<Sheet.Part<T>> columns = List.of();

  /** {@code pixels} turns the width of a caption into pixels. */
  SheetTab(CTabFolder tabs, String key, boolean dark, IntUnaryOperator pixels, Consumer<T> chosen) {
    this.pixels = pixels;
    Composite page = new Composite(tabs, SWT.NONE);
    PropsUi.setLook(page);
    GridLayout layout = new GridLayout();
    layout.marginWidth = 0;
    layout.marginHeight = 0;
    page.setLayout(layout);
    stretches = new Combo(page, SWT.READ_ONLY);
    stretches.setToolTipText(MESSAGES.tooltip("Columns"));
    stretches.setLayoutData(new GridData());
    stretches.addListener(SWT.Selection, event -> fill());
    table = new Table(page, SWT.VIRTUAL | SWT.FULL_SELECTION | SWT.SINGLE);
    PropsUi.setLook(table);
    table.setBackground(Brush.color(Ink.PAPER, dark));
    table.setLayoutData(new GridData(SWT.FILL, SWT.FILL, true, true));
    table.setHeaderVisible(true);
    table.setHeaderBackground(Brush.color(Ink.RULE, dark));
    table.setHeaderForeground(Brush.color(Ink.TEXT, dark));
    table.addListener(
        SWT.SetData,
        event -> {
          T thing = sheet.things().get(event.index);
          TableItem item = (TableItem) event.item;
          item.setText(columns.stream().map(part -> part.cell(thing)).toArray(String[]::new));
          item.setForeground(Brush.color(sheet.inks().apply(thing), dark));
        });
    table.addListener(
        SWT.Selection,
        event -> {
          if (table.getSelectionIndex() >= 0) {
            chosen.accept(sheet.things().get(table.getSelectionIndex()));
          }
        });
    tab = new CTabItem(tabs, SWT.NONE);
    tab.setFont(GuiResource.getInstance().getFontDefault());
    tab.setText("  " + MESSAGES.label(key) + "  ");
    tab.setControl(page);
    show(sheet);
  }

  void show(Sheet<T> shown) {
    table.removeAll();
    sheet = shown;
    List<String> headers = sheet.columns().stream().map(Sheet.Part::title).toList();
    stretches.removeAll();
    for (int from = 1; from < headers.size(); from += MOST_COLUMNS) {
      String last = headers.get(Math.min(from + MOST_COLUMNS, headers.size()) - 1);
      stretches.add(Captions.fit(headers.get(from), 200) + " … " + Captions.fit(last, 200));
    }
    stretches.select(0);
    boolean wide = stretches.getItemCount() > 1;
    stretches.setVisible(wide);
    ((GridData) stretches.getLayoutData()).exclude = !wide;
    table.getParent().layout(true);
    fill();
  }

  private void fill() {
    table.removeAll();
    int from = 1 + Math.max(0, stretches.getSelectionIndex()) * MOST_COLUMNS;
    // The first column says what a line is, so it is in every stretch.
    columns =
        Stream.concat(
                sheet.columns().stream().limit(1),
                sheet.columns().stream().skip(from).limit(MOST_COLUMNS))
            .toList();
    List<T> things = sheet.things();
    List<T> sample = things.subList(Math.max(0, things.size() - SAMPLED_LINES), things.size());
    while (table.getColumnCount() > columns.size()) {
      table.getColumn(table.getColumnCount() - 1).dispose();
    }
    for (int i = 0; i < columns.size(); i++) {
      Sheet.Part<T> part = columns.get(i);
      TableColumn column =
          i < table.getColumnCount() ? table.getColumn(i) : new TableColumn(table, SWT.LEFT);
      column.setText(Captions.literal(part.title()));
      int widest =
          sample.stream()
              .map(part::cell)
              .mapToInt(Captions::width)
              .reduce(Captions.width(part.title()), Math::max);
      column.setWidth(pixels.applyAsInt(Math.min(widest, 320) + 24));
    }
    table.setItemCount(things.size());
  }

  /** Brings the thing's line to the front, if this tab has one. */
  void select(Object thing) {
    int line = sheet.things().indexOf(thing);
    if (line >= 0) {
      tab.getParent().setSelection(tab);
      table.setSelection(line);
    }
  }
}
