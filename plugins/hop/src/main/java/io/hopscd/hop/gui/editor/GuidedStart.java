package io.hopscd.hop.gui.editor;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.gui.form.FormWindow;
import io.hopscd.hop.gui.form.Manual;
import io.hopscd.hop.gui.proposal.SourceFields;
import io.hopscd.hop.gui.proposal.Trial;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hop.metadata.api.IHopMetadataSerializer;
import org.apache.hop.ui.core.bus.HopGuiEvents;
import org.apache.hop.ui.hopgui.HopGui;
import org.eclipse.swt.widgets.Shell;

/** Lets the user confirm a proposed dimension, shows its tables, and saves it. */
public final class GuidedStart {
  private GuidedStart() {}

  /** The saved dimension, unless the user backs out. {@code needsTable} is false for a timeline. */
  public static Optional<ScdDimension> open(
      Shell parent,
      Context context,
      ScdDimension proposal,
      List<SourceFields> sources,
      boolean needsTable) {
    FormWindow<ScdDimension> window =
        new FormWindow<>(
            parent, context, DimensionForm.MESSAGES, "NewDimension", ScdDimension::new);
    window.form().note("NewDimension");
    DimensionForm form = new DimensionForm(window.form(), context, () -> draft -> sources);
    window.confirmButton(
        needsTable ? "Next" : "Finish",
        draft -> {
          IHopMetadataSerializer<ScdDimension> saved =
              context.metadata().getSerializer(ScdDimension.class);
          if (!draft.getName().matches("[^$\\s/\\\\][^/\\\\]*")) {
            throw new HistoryException(DimensionForm.MESSAGES.get("BadName.Error"));
          }
          if (saved.exists(draft.getName())) {
            throw new HistoryException(
                DimensionForm.MESSAGES.get("TakenName.Error", draft.getName()));
          }
          Trial trial = form.withTrial(Function.identity());
          if (!needsTable) {
            trial.verifyWithoutTable();
          } else if (!TableWindow.confirm(window.shell(), trial)) {
            return false;
          }
          saved.save(draft);
          HopGui.getInstance().getEventsHandler().fire(HopGuiEvents.MetadataChanged.name());
          return true;
        });
    window.closeButton("Cancel");
    window.helpButton(Manual.GETTING_STARTED);
    return window.open(proposal);
  }
}
