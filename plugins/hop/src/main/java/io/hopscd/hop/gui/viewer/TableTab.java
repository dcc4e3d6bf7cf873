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
final class TableTab<T> {
  /** Native tables take seconds to make more columns, so a drop-down pages through them. */
  private static final int MOST_COLUMNS = 30;

  private static final int SAMPLED_LINES = 20;

  private final CTabItem tab;
  private final Table table;
  private final Combo columnPages;
  private final IntUnaryOperator pixels;
  private TableContent<T> content = TableContent.empty();
  private List<TableContent.TableField<T>> columns = List.of();

  /** {@code pixels} turns the width of a caption into pixels. */
  TableTab(CTabFolder tabs, String key, boolean dark, IntUnaryOperator pixels, Consumer<T> chosen) {
    this.pixels = pixels;
    Composite page = new Composite(tabs, SWT.NONE);
    PropsUi.setLook(page);
    GridLayout layout = new GridLayout();
    layout.marginWidth = 0;
    layout.marginHeight = 0;
    page.setLayout(layout);
    columnPages = new Combo(page, SWT.READ_ONLY);
    columnPages.setToolTipText(MESSAGES.tooltip("Columns"));
    columnPages.setLayoutData(new GridData());
    columnPages.addListener(SWT.Selection, event -> fill());
    table = new Table(page, SWT.VIRTUAL | SWT.FULL_SELECTION | SWT.SINGLE);
    PropsUi.setLook(table);
    table.setBackground(ShapePainter.color(ThemeColor.BACKGROUND, dark));
    table.setLayoutData(new GridData(SWT.FILL, SWT.FILL, true, true));
    table.setHeaderVisible(true);
    table.setHeaderBackground(ShapePainter.color(ThemeColor.BORDER, dark));
    table.setHeaderForeground(ShapePainter.color(ThemeColor.TEXT, dark));
    table.addListener(
        SWT.SetData,
        event -> {
          T entry = content.items().get(event.index);
          TableItem item = (TableItem) event.item;
          item.setText(columns.stream().map(part -> part.cell(entry)).toArray(String[]::new));
          item.setForeground(ShapePainter.color(content.colors().apply(entry), dark));
        });
    table.addListener(
        SWT.Selection,
        event -> {
          if (table.getSelectionIndex() >= 0) {
            chosen.accept(content.items().get(table.getSelectionIndex()));
          }
        });
    tab = new CTabItem(tabs, SWT.NONE);
    tab.setFont(GuiResource.getInstance().getFontDefault());
    tab.setText("  " + MESSAGES.label(key) + "  ");
    tab.setControl(page);
    show(content);
  }

  void show(TableContent<T> shown) {
    table.removeAll();
    content = shown;
    List<String> headers = content.columns().stream().map(TableContent.TableField::title).toList();
    columnPages.removeAll();
    for (int from = 1; from < headers.size(); from += MOST_COLUMNS) {
      String last = headers.get(Math.min(from + MOST_COLUMNS, headers.size()) - 1);
      columnPages.add(Captions.fit(headers.get(from), 200) + " … " + Captions.fit(last, 200));
    }
    columnPages.select(0);
    boolean wide = columnPages.getItemCount() > 1;
    columnPages.setVisible(wide);
    ((GridData) columnPages.getLayoutData()).exclude = !wide;
    table.getParent().layout(true);
    fill();
  }

  private void fill() {
    table.removeAll();
    int from = 1 + Math.max(0, columnPages.getSelectionIndex()) * MOST_COLUMNS;
    // The first column says what a line is, so it is on every page.
    columns =
        Stream.concat(
                content.columns().stream().limit(1),
                content.columns().stream().skip(from).limit(MOST_COLUMNS))
            .toList();
    List<T> items = content.items();
    List<T> sample = items.subList(Math.max(0, items.size() - SAMPLED_LINES), items.size());
    while (table.getColumnCount() > columns.size()) {
      table.getColumn(table.getColumnCount() - 1).dispose();
    }
    for (int i = 0; i < columns.size(); i++) {
      TableContent.TableField<T> part = columns.get(i);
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
    table.setItemCount(items.size());
  }

  /** Brings the item's line to the front, if this tab has one. */
  void select(Object entry) {
    int line = content.items().indexOf(entry);
    if (line >= 0) {
      tab.getParent().setSelection(tab);
      table.setSelection(line);
    }
  }
}
