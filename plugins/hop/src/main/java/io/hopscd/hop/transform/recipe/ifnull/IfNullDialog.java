package io.hopscd.hop.transform.recipe.ifnull;

import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.ScdDialog;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link IfNullMeta}. */
public class IfNullDialog extends ScdDialog<IfNullMeta> {
  private static final List<String> TYPES =
      List.of("String", "Integer", "Number", "BigNumber", "Boolean", "Date", "Timestamp");

  public IfNullDialog(Shell parent, IVariables variables, IfNullMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<IfNullMeta> form, Supplier<List<String>> fields) {
    form.grid(
            "Fields",
            FieldDefault::new,
            IfNullMeta::getFields,
            IfNullMeta::setFields,
            List.of(
                GridColumn.dropDown(
                    "Field", fields, FieldDefault::getField, FieldDefault::setField),
                GridColumn.text("Value", FieldDefault::getValue, FieldDefault::setValue)))
        .proposing("LowAndHighDates", draft -> IfNullMeta.lowAndHighDates(context()));
    form.grid(
        "Types",
        TypeDefault::new,
        IfNullMeta::getTypes,
        IfNullMeta::setTypes,
        List.of(
            GridColumn.dropDown("Type", () -> TYPES, TypeDefault::getType, TypeDefault::setType),
            GridColumn.text("Value", TypeDefault::getValue, TypeDefault::setValue)));
    form.note("Value");
  }
}
