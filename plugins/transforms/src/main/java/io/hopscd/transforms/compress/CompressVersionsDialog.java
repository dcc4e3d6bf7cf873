package io.hopscd.transforms.compress;

import io.hopscd.timeline.version.SourceChoice;
import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.GridColumn;
import io.hopscd.transforms.ui.HistoryLines;
import io.hopscd.transforms.ui.ScdDialog;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link CompressVersionsMeta}. */
public class CompressVersionsDialog extends ScdDialog<CompressVersionsMeta> {
  public CompressVersionsDialog(
      Shell parent, IVariables variables, CompressVersionsMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<CompressVersionsMeta> form, Supplier<List<String>> fields) {
    form.tab("Versions");
    form.note("Versions");
    form.grid(
        "IgnoredFields",
        IgnoredField::new,
        CompressVersionsMeta::getIgnoredFields,
        CompressVersionsMeta::setIgnoredFields,
        List.of(
            GridColumn.dropDown("Field", fields, IgnoredField::getField, IgnoredField::setField),
            GridColumn.choice(
                "Keep",
                form.messages(),
                IgnoredField.Keep.class,
                IgnoredField::getKeep,
                IgnoredField::setKeep)));
    form.choice(
        "SourceChoice",
        SourceChoice.class,
        CompressVersionsMeta::getSourceChoice,
        CompressVersionsMeta::setSourceChoice);
    HistoryLines.ending(
        form,
        CompressVersionsMeta::getEnding,
        CompressVersionsMeta::setEnding,
        CompressVersionsMeta::getUnit,
        CompressVersionsMeta::setUnit);

    HistoryLines.keyAndNamesTab(form, context(), fields);
  }
}
