package io.hopscd.transforms.repeat;

import io.hopscd.timeline.recipe.RepeatMode;
import io.hopscd.transforms.history.FieldSources;
import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.GridColumn;
import io.hopscd.transforms.ui.HistoryLines;
import io.hopscd.transforms.ui.ScdDialog;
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
    HistoryLines.ties(form, fields);

    HistoryLines.keyAndNamesTab(form, context(), fields);
  }
}
