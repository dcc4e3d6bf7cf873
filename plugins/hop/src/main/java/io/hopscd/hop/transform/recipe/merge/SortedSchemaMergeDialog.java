package io.hopscd.hop.transform.recipe.merge;

import io.hopscd.hop.base.ordered.SourceInput;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.gui.form.TimedLines;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link SortedSchemaMergeMeta}. */
public class SortedSchemaMergeDialog extends ScdDialog<SortedSchemaMergeMeta> {
  public SortedSchemaMergeDialog(
      Shell parent, IVariables variables, SortedSchemaMergeMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<SortedSchemaMergeMeta> form, Supplier<List<String>> fields) {
    form.tab("Merge");
    TimedLines.key(form, context(), fields);
    TimedLines.time(form, fields);
    TimedLines.sequence(form, fields);
    form.grid(
            "Inputs",
            SourceInput::new,
            SortedSchemaMergeMeta::getInputs,
            SortedSchemaMergeMeta::setInputs,
            List.of(
                GridColumn.dropDown(
                    "InputTransform",
                    this::previousTransforms,
                    SourceInput::getTransform,
                    SourceInput::setTransform),
                GridColumn.text("InputSource", SourceInput::getSource, SourceInput::setSource)))
        .proposing(
            "GetInputs",
            draft ->
                previousTransforms().stream().map(name -> new SourceInput(name, name)).toList());

    form.tab("Names");
    form.check(
        "AddSource", SortedSchemaMergeMeta::isAddSource, SortedSchemaMergeMeta::setAddSource);
    TimedLines.names(form, fields);
  }
}
