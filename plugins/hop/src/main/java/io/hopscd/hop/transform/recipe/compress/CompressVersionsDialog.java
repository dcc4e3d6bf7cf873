package io.hopscd.hop.transform.recipe.compress;

import io.hopscd.core.version.SourceChoice;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.gui.form.TimedLines;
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
    TimedLines.ending(
        form,
        CompressVersionsMeta::getEnding,
        CompressVersionsMeta::setEnding,
        CompressVersionsMeta::getUnit,
        CompressVersionsMeta::setUnit);

    TimedLines.keyAndNamesTab(form, context(), fields);
  }
}
