package io.hopscd.hop.transform.audit;

import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Unit;
import io.hopscd.hop.base.ordered.EndConvention;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.Line;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.metadata.ScdDimension;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hop.core.row.RowMeta;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits an {@link AuditMeta}. */
public class AuditDialog extends ScdDialog<AuditMeta> {
  private static final Predicate<AuditMeta> DIMENSION = is(AuditMeta.Subject.DIMENSION);
  private static final Predicate<AuditMeta> TABLE = is(AuditMeta.Subject.TABLE);

  public AuditDialog(Shell parent, IVariables variables, AuditMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<AuditMeta> form, Supplier<List<String>> fields) {
    form.tab("Audit");
    form.choice("Subject", AuditMeta.Subject.class, AuditMeta::getSubject, AuditMeta::setSubject);
    form.metadata("Dimension", ScdDimension.class, AuditMeta::getDimension, AuditMeta::setDimension)
        .shownWhen(DIMENSION);
    form.table(AuditMeta::getOrigin).shownWhen(TABLE);
    form.check("GapsAreFaults", AuditMeta::isGapsAreFaults, AuditMeta::setGapsAreFaults);
    form.check("FailOnFault", AuditMeta::isFailOnFault, AuditMeta::setFailOnFault);
    form.note("Output");

    Supplier<List<String>> names = startTab(form, "Keys");
    unlessDefined(
        List.of(
            form.list("KeyFields", names, AuditMeta::getKeyFields, AuditMeta::setKeyFields),
            form.choice(
                "TextOrder", TextOrder.class, AuditMeta::getTextOrder, AuditMeta::setTextOrder),
            form.dropDown(
                "SurrogateKeyField",
                names,
                AuditMeta::getSurrogateKeyField,
                AuditMeta::setSurrogateKeyField),
            form.dropDown(
                "VersionField", names, AuditMeta::getVersionField, AuditMeta::setVersionField),
            form.dropDown(
                "CurrentFlagField",
                names,
                AuditMeta::getCurrentFlagField,
                AuditMeta::setCurrentFlagField)));

    names = startTab(form, "Ranges");
    unlessDefined(
        List.of(
            form.dropDown("FromField", names, AuditMeta::getFromField, AuditMeta::setFromField),
            form.dropDown("ToField", names, AuditMeta::getToField, AuditMeta::setToField),
            form.choice("Ending", EndConvention.class, AuditMeta::getEnding, AuditMeta::setEnding),
            form.choice("Unit", Unit.class, AuditMeta::getUnit, AuditMeta::setUnit)
                .enabledWhen(draft -> draft.getEnding() != EndConvention.AS_UPSTREAM),
            form.text("RecipeTimeZone", AuditMeta::getTimeZone, AuditMeta::setTimeZone),
            form.text("HighDate", AuditMeta::getHighDate, AuditMeta::setHighDate)));

    names = startTab(form, "Ignored");
    unlessDefined(
        List.of(
            form.dropDown("TimeField", names, AuditMeta::getTimeField, AuditMeta::setTimeField),
            form.dropDown(
                "FirstChangeField",
                names,
                AuditMeta::getFirstChangeField,
                AuditMeta::setFirstChangeField),
            form.dropDown(
                "SourceField", names, AuditMeta::getSourceField, AuditMeta::setSourceField),
            form.list(
                "IgnoredFields", names, AuditMeta::getIgnoredFields, AuditMeta::setIgnoredFields)));
  }

  /** Starts a tab that describes a table or an input, and returns the names of its fields. */
  private Supplier<List<String>> startTab(Form<AuditMeta> form, String key) {
    form.tab(key);
    form.note("Defined").shownWhen(DIMENSION);
    return form.lookup(
        draft ->
            TABLE.test(draft)
                ? draft.columns(context(), new RowMeta())
                : List.of(incomingFields().getFieldNames()));
  }

  private static void unlessDefined(List<Line<AuditMeta>> lines) {
    lines.forEach(line -> line.shownWhen(DIMENSION.negate()));
  }

  private static Predicate<AuditMeta> is(AuditMeta.Subject subject) {
    return draft -> draft.getSubject() == subject;
  }
}
