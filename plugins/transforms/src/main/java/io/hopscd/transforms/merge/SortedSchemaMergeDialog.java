package io.hopscd.transforms.merge;

import io.hopscd.transforms.history.SourceInput;
import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.GridColumn;
import io.hopscd.transforms.ui.HistoryLines;
import io.hopscd.transforms.ui.ScdDialog;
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
    HistoryLines.key(form, context(), fields);
    HistoryLines.time(form, fields);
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
    HistoryLines.names(form, fields);
  }
}
