package io.hopscd.transforms.validity;

import io.hopscd.timeline.value.Unit;
import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.HistoryLines;
import io.hopscd.transforms.ui.ScdDialog;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link ValidityRangeMeta}. */
public class ValidityRangeDialog extends ScdDialog<ValidityRangeMeta> {
  public ValidityRangeDialog(
      Shell parent, IVariables variables, ValidityRangeMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<ValidityRangeMeta> form, Supplier<List<String>> fields) {
    form.tab("Ranges");
    form.note("Ranges");
    form.choice("Unit", Unit.class, ValidityRangeMeta::getUnit, ValidityRangeMeta::setUnit);
    form.check("Inclusive", ValidityRangeMeta::isInclusive, ValidityRangeMeta::setInclusive);
    form.check(
        "FirstStartNull",
        ValidityRangeMeta::isFirstStartNull,
        ValidityRangeMeta::setFirstStartNull);
    HistoryLines.ties(form, fields);

    HistoryLines.keyAndNamesTab(form, context(), fields);
  }
}
