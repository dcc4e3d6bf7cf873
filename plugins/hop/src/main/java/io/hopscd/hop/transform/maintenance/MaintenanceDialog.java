package io.hopscd.hop.transform.maintenance;

import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.Line;
import io.hopscd.hop.gui.form.ScdDialog;
import io.hopscd.hop.metadata.ScdDimension;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link MaintenanceMeta}. */
public class MaintenanceDialog extends ScdDialog<MaintenanceMeta> {
  public MaintenanceDialog(
      Shell parent, IVariables variables, MaintenanceMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describe(Form<MaintenanceMeta> form, Supplier<List<String>> fields) {
    form.metadata(
        "Dimension",
        ScdDimension.class,
        MaintenanceMeta::getDimension,
        MaintenanceMeta::setDimension);
    form.choice(
        "Task", MaintenanceMeta.Task.class, MaintenanceMeta::getTask, MaintenanceMeta::setTask);
    for (MaintenanceMeta.Task task : MaintenanceMeta.Task.values()) {
      form.note(task.name()).shownWhen(is(task));
    }
    undoLines(form, fields);
    form.text("Horizon", MaintenanceMeta::getHorizon, MaintenanceMeta::setHorizon)
        .shownWhen(is(MaintenanceMeta.Task.COMPACT));
    form.list("KeyFields", fields, MaintenanceMeta::getKeyFields, MaintenanceMeta::setKeyFields)
        .shownWhen(draft -> draft.getTask().takesKeys());
    form.browsable(
            "AdoptedUpTo",
            MaintenanceMeta::getAdoptedUpTo,
            MaintenanceMeta::setAdoptedUpTo,
            "LatestStart",
            draft -> Optional.of(draft.latestStart(context())))
        .shownWhen(is(MaintenanceMeta.Task.ADOPT));
    form.check("Mend", MaintenanceMeta::isMend, MaintenanceMeta::setMend)
        .shownWhen(is(MaintenanceMeta.Task.ADOPT));
    Predicate<MaintenanceMeta> namesTable = draft -> draft.getTask().namesTable();
    linkLines(form, namesTable);
    form.text(
            "OldName",
            draft -> draft.getRenaming().getOldName(),
            (draft, text) -> draft.getRenaming().setOldName(text))
        .shownWhen(is(MaintenanceMeta.Task.RENAME_SOURCE));
    form.text(
            "NewName",
            draft -> draft.getRenaming().getNewName(),
            (draft, text) -> draft.getRenaming().setNewName(text))
        .shownWhen(is(MaintenanceMeta.Task.RENAME_SOURCE));
    form.text(
            "Confirmation",
            draft -> draft.getStartOver().getConfirmation(),
            (draft, text) -> draft.getStartOver().setConfirmation(text))
        .shownWhen(is(MaintenanceMeta.Task.START_OVER));
    form.check(
            "DropTables",
            draft -> draft.getStartOver().isDropTables(),
            (draft, drop) -> draft.getStartOver().setDropTables(drop))
        .shownWhen(is(MaintenanceMeta.Task.START_OVER));
    Predicate<MaintenanceMeta> prints = is(MaintenanceMeta.Task.PRINT_DDL);
    form.text("Grantee", MaintenanceMeta::getGrantee, MaintenanceMeta::setGrantee)
        .shownWhen(prints);
    form.text("LogLabel", MaintenanceMeta::getLabel, MaintenanceMeta::setLabel)
        .shownWhen(namesTable.or(prints).negate());
    form.check("DryRun", MaintenanceMeta::isDryRun, MaintenanceMeta::setDryRun)
        .shownWhen(prints.negate());
  }

  private static void undoLines(Form<MaintenanceMeta> form, Supplier<List<String>> fields) {
    form.text(
            "Load",
            draft -> draft.getUndo().getLoad(),
            (draft, text) -> draft.getUndo().setLoad(text))
        .shownWhen(is(MaintenanceMeta.Task.UNDO_LOAD));
    form.text(
            "Source",
            draft -> draft.getUndo().getSource(),
            (draft, text) -> draft.getUndo().setSource(text))
        .shownWhen(is(MaintenanceMeta.Task.WITHDRAW));
    form.dropDown(
            "TimeField",
            fields,
            draft -> draft.getUndo().getTimeField(),
            (draft, text) -> draft.getUndo().setTimeField(text))
        .shownWhen(is(MaintenanceMeta.Task.WITHDRAW));
  }

  private static void linkLines(Form<MaintenanceMeta> form, Predicate<MaintenanceMeta> namesTable) {
    linked(form, "LinkedSchema", LinkSettings::getSchema, LinkSettings::setSchema)
        .shownWhen(namesTable);
    linked(form, "LinkedTable", LinkSettings::getTable, LinkSettings::setTable)
        .shownWhen(namesTable);
    linked(form, "KeyColumn", LinkSettings::getKeyColumn, LinkSettings::setKeyColumn)
        .shownWhen(namesTable);
    linked(form, "DateColumn", LinkSettings::getDateColumn, LinkSettings::setDateColumn)
        .shownWhen(is(MaintenanceMeta.Task.LINK_FACTS));
    linked(
            form,
            "BusinessKeyColumns",
            LinkSettings::getBusinessKeyColumns,
            LinkSettings::setBusinessKeyColumns)
        .shownWhen(namesTable.and(is(MaintenanceMeta.Task.UNLINK).negate()));
  }

  private static Line<MaintenanceMeta> linked(
      Form<MaintenanceMeta> form,
      String key,
      Function<LinkSettings, String> get,
      BiConsumer<LinkSettings, String> set) {
    return form.text(
        key,
        draft -> get.apply(draft.getLinked()),
        (draft, text) -> set.accept(draft.getLinked(), text));
  }

  private static Predicate<MaintenanceMeta> is(MaintenanceMeta.Task task) {
    return draft -> draft.getTask() == task;
  }
}
