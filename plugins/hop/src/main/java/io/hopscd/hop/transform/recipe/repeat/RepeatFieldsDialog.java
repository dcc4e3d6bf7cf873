package io.hopscd.hop.transform.recipe.repeat;

import io.hopscd.core.recipe.RepeatMode;
import io.hopscd.hop.base.ordered.FieldSources;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.gui.form.TimedLines;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link RepeatFieldsMeta}. */
public class RepeatFieldsDialog extends ScdDialog<RepeatFieldsMeta> {
  public RepeatFieldsDialog(
      Shell parent, IVariables variables, RepeatFieldsMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<RepeatFieldsMeta> form, Supplier<List<String>> fields) {
    form.tab("Fields");
    form.grid(
            "Fields",
            RepeatedField::new,
            RepeatFieldsMeta::getFields,
            RepeatFieldsMeta::setFields,
            List.of(
                GridColumn.dropDown(
                    "Field", fields, RepeatedField::getField, RepeatedField::setField),
                GridColumn.choice(
                    "Mode",
                    form.messages(),
                    RepeatMode.class,
                    RepeatedField::getMode,
                    RepeatedField::setMode),
                GridColumn.dropDown(
                    "Indicator",
                    form.lookup(draft -> FieldSources.all(incomingFields())),
                    RepeatedField::getIndicatorValue,
                    RepeatedField::setIndicatorValue),
                GridColumn.text("Target", RepeatedField::getTarget, RepeatedField::setTarget)))
        .proposing("GetFields", draft -> draft.propose(context(), incomingFields()));
    form.note("Fields");
    TimedLines.ties(form, fields);

    TimedLines.keyAndNamesTab(form, context(), fields);
  }
}
