package io.hopscd.hop.transform.input;

import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.Preview;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.gui.form.TimedLines;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.metadata.SourceSettings;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hop.core.row.RowMeta;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link SortedInputMeta}. */
public class SortedInputDialog extends ScdDialog<SortedInputMeta> {
  public SortedInputDialog(
      Shell parent, IVariables variables, SortedInputMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<SortedInputMeta> form, Supplier<List<String>> fields) {
    Predicate<SortedInputMeta> query = draft -> draft.getReads() == SortedInputMeta.Reads.QUERY;
    Predicate<SortedInputMeta> stored =
        draft -> draft.getReads() == SortedInputMeta.Reads.STORED_DIMENSION;

    form.tab("Source");
    form.choice(
        "Reads", SortedInputMeta.Reads.class, SortedInputMeta::getReads, SortedInputMeta::setReads);
    form.table(SortedInputMeta::getOrigin).nameShownWhen(query.negate());
    form.sql("Query", SortedInputMeta::getQuery, SortedInputMeta::setQuery).shownWhen(query);
    form.list(
            "Parameters", List::of, SortedInputMeta::getParameters, SortedInputMeta::setParameters)
        .shownWhen(query);
    form.note("Stored").shownWhen(stored);

    form.tab("Order");
    Supplier<List<String>> columns =
        form.lookup(
            draft ->
                stored.test(draft)
                    ? List.of(incomingFields().getFieldNames())
                    : draft.columns(context(), new RowMeta()));
    TimedLines.key(form, context(), columns).shownWhen(stored);
    TimedLines.time(form, columns);
    form.list(
            "ExtraSortFields",
            columns,
            SortedInputMeta::getExtraSortFields,
            SortedInputMeta::setExtraSortFields)
        .shownWhen(stored.negate());
    TimedLines.names(form, fields).forEach(line -> line.shownWhen(stored));

    sinceTab(form, stored.negate());

    bottomButton(form, "Preview", draft -> Preview.show(shell, context(), draft))
        .enabledWhen(stored.negate());
  }

  private void sinceTab(Form<SortedInputMeta> form, Predicate<SortedInputMeta> applies) {
    form.tab("Since");
    form.note("Since");
    Function<SortedInputMeta, String> dimension = draft -> draft.getSince().getDimension();
    Predicate<SortedInputMeta> chosen = applies.and(draft -> !dimension.apply(draft).isEmpty());
    form.metadata(
            "SinceDimension",
            ScdDimension.class,
            dimension,
            (draft, text) -> draft.getSince().setDimension(text))
        .enabledWhen(applies);
    Supplier<List<String>> sources =
        form.lookup(
            dimension,
            draft ->
                draft.getSince().saved(context()).stream()
                    .flatMap(saved -> saved.getSources().stream())
                    .map(SourceSettings::getName)
                    .toList());
    form.dropDown(
            "SinceSource",
            sources,
            draft -> draft.getSince().getSource(),
            (draft, text) -> draft.getSince().setSource(text))
        .enabledWhen(chosen);
    form.text(
            "LookBack",
            draft -> draft.getSince().getLookBack(),
            (draft, text) -> draft.getSince().setLookBack(text))
        .enabledWhen(chosen);
  }
}
