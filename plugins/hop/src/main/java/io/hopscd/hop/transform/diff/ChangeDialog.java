package io.hopscd.hop.transform.diff;

import io.hopscd.core.definition.Comparison;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.TextOrder;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.NamedInputs;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.ScdDialog;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** The lines that the dialogs of the capture and the apply share. */
public abstract class ChangeDialog<M extends ChangeMeta> extends ScdDialog<M> {
  protected ChangeDialog(Shell parent, IVariables variables, M meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  /** Adds the lines that follow the codes. */
  protected abstract void describeRest(Form<M> form);

  @Override
  protected final void describe(Form<M> form, Supplier<List<String>> fields) {
    form.tab("Compare");
    Supplier<List<String>> before = form.lookup(M::getBeforeTransform, this::beforeFields);
    form.dropDown(
        "BeforeTransform", this::previousTransforms, M::getBeforeTransform, M::setBeforeTransform);
    form.dropDown(
        "SecondTransform",
        this::previousTransforms,
        draft -> draft.secondLink().get().get(),
        (draft, name) -> draft.secondLink().set().accept(name));
    form.list("KeyFields", before, M::getKeyFields, M::setKeyFields);
    form.choice("TextOrder", TextOrder.class, M::getTextOrder, M::setTextOrder);
    form.grid(
            "Values",
            ComparedField::new,
            M::getValues,
            M::setValues,
            List.of(
                GridColumn.dropDown(
                    "Field", before, ComparedField::getField, ComparedField::setField),
                GridColumn.choice(
                    "Comparison",
                    form.messages(),
                    Comparison.class,
                    ComparedField::getComparison,
                    ComparedField::setComparison)))
        .proposing(
            "GetFields",
            draft ->
                beforeFields(draft).stream()
                    .filter(
                        name -> Field.indexOf(context().resolveAll(draft.getKeyFields()), name) < 0)
                    .map(name -> new ComparedField(name, Comparison.EXACT))
                    .toList());
    form.tab("Changes");
    form.text("CodeField", M::getCodeField, M::setCodeField);
    form.text("CopyCode", M::getCopyCode, M::setCopyCode);
    form.text("InsertCode", M::getInsertCode, M::setInsertCode);
    form.text("DeleteCode", M::getDeleteCode, M::setDeleteCode);
    form.text("EditCode", M::getEditCode, M::setEditCode);
    describeRest(form);
  }

  private List<String> beforeFields(M draft) {
    Context context = context();
    return List.of(
        context
            .fieldsOf(NamedInputs.require(context, draft.getBeforeTransform(), "before rows"))
            .getFieldNames());
  }
}
