package io.hopscd.hop.transform.recipe.validity;

import io.hopscd.core.value.Unit;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.gui.form.TimedLines;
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
    form.check(
        "AnnouncesChanges",
        ValidityRangeMeta::isAnnouncesChanges,
        ValidityRangeMeta::setAnnouncesChanges);
    TimedLines.ties(form, fields);

    TimedLines.keyAndNamesTab(form, context(), fields);
  }
}
