package io.hopscd.hop.gui.console;

import static io.hopscd.hop.gui.console.ConsoleTexts.MESSAGES;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.gui.viewer.Captions;
import io.hopscd.hop.gui.viewer.MemberKey;
import io.hopscd.hop.gui.viewer.Panels;
import io.hopscd.hop.gui.viewer.PictureView;
import io.hopscd.hop.gui.viewer.RowTable;
import io.hopscd.hop.gui.viewer.StatusLine;
import io.hopscd.hop.gui.viewer.TableContent;
import io.hopscd.hop.gui.viewer.ThemeColor;
import io.hopscd.jdbc.browse.DimensionOverview;
import io.hopscd.jdbc.browse.LoggedLoad;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The loads as a chart and as a table, beside the keys of the one that is selected. */
final class LoadsPane {
  private final StatusLine status;
  private final PictureView chart;
  private final RowTable<LoggedLoad> table;
  private final LoadKeysPane keys;
  private List<LoggedLoad> loads = List.of();

  LoadsPane(Composite parent, Context context, String dimension, Consumer<MemberKey> open) {
    status = new StatusLine(parent);
    status.say("");
    SashForm sides = Panels.split(parent, SWT.HORIZONTAL);
    SashForm left = Panels.split(sides, SWT.VERTICAL);
    chart = new PictureView(left, clicked -> select((LoggedLoad) clicked));
    table = new RowTable<>(left);
    keys = new LoadKeysPane(Panels.column(sides, 0), context, dimension, open);
    left.setWeights(new int[] {34, 66});
    sides.setWeights(new int[] {74, 26});
    table.onSelect(this::select);
    chart.onResize(this::draw);
  }

  /** Selects the latest load. */
  void show(DimensionOverview overview) {
    loads = overview.loads();
    table.show(new TableContent<>(columns(), loads, LoadsPane::color));
    if (loads.isEmpty()) {
      status.say(
          MESSAGES.get(
              overview.exists() ? "Loads.NoLog" : "Loads.NoTable", overview.table().toString()));
      keys.show(null);
      draw();
    } else {
      status.warn(
          overview.complete() ? "" : MESSAGES.get("Loads.Limit", Captions.number(loads.size())));
      select(loads.get(0));
      chart.scrollToEnd(true);
    }
  }

  Optional<LoggedLoad> selected() {
    return table.selected();
  }

  Optional<MemberKey> selectedKey() {
    return keys.selected();
  }

  private void select(LoggedLoad load) {
    table.select(load);
    draw();
    chart.reveal(load);
    keys.show(load);
  }

  private void draw() {
    chart.show(
        loads.isEmpty()
            ? null
            : LoadChart.draw(loads, selected().orElse(null), chart.width(), chart.height()));
  }

  private static List<TableContent.TableField<LoggedLoad>> columns() {
    List<TableContent.TableField<LoggedLoad>> columns = new ArrayList<>();
    BiConsumer<String, Function<LoggedLoad, @Nullable Object>> add =
        (key, value) ->
            columns.add(new TableContent.TableField<>(MESSAGES.get("Column." + key), value));
    add.accept("Load", load -> load.load() < 0 ? "" : load.load());
    add.accept("Task", ConsoleTexts::task);
    add.accept("State", load -> MESSAGES.of(load.state()));
    add.accept("Started", ConsoleTexts::start);
    for (LoggedLoad.Count count :
        EnumSet.range(LoggedLoad.Count.CHANGES_READ, LoggedLoad.Count.DURATION_MS)) {
      columns.add(
          TableContent.TableField.count(
              MESSAGES.get("Column." + count), load -> load.count(count)));
    }
    add.accept("Sources", load -> String.join(", ", load.sources()));
    add.accept("Pipeline", LoggedLoad::pipeline);
    add.accept("Remark", LoggedLoad::remark);
    return columns;
  }

  private static ThemeColor color(LoggedLoad load) {
    return switch (load.state()) {
      case DONE -> ThemeColor.TEXT;
      case FAILED -> ThemeColor.DELETE;
      case UNDONE, DISCARDED -> ThemeColor.MUTED;
    };
  }
}
