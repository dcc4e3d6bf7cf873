package io.hopscd.transforms.input;

import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.HistoryLines;
import io.hopscd.transforms.ui.Preview;
import io.hopscd.transforms.ui.ScdDialog;
import java.util.List;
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
    HistoryLines.key(form, context(), columns).shownWhen(stored);
    HistoryLines.time(form, columns);
    form.list(
            "ExtraSortFields",
            columns,
            SortedInputMeta::getExtraSortFields,
            SortedInputMeta::setExtraSortFields)
        .shownWhen(stored.negate());
    HistoryLines.names(form, fields).forEach(line -> line.shownWhen(stored));

    bottomButton(form, "Preview", draft -> Preview.show(shell, context(), draft))
        .enabledWhen(stored.negate());
  }
}
