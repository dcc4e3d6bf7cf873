package io.hopscd.hop.gui.editor;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.definition.ReturningValue;
import io.hopscd.core.definition.Source;
import io.hopscd.core.definition.TimeFormat;
import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.gui.form.GridColumn;
import io.hopscd.hop.gui.form.Messages;
import io.hopscd.hop.gui.form.Pages;
import io.hopscd.hop.gui.proposal.FieldProposal;
import io.hopscd.hop.metadata.AttributeSettings;
import io.hopscd.hop.metadata.KeySettings;
import io.hopscd.hop.metadata.RenameSettings;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.metadata.SourceSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The tabs that say how a dimension's sources are read. */
final class SourceTabs {
  private SourceTabs() {}

  static void add(Form<ScdDimension> form, Supplier<List<String>> fields) {
    form.tab("Sources");
    form.note("Sources");
    new Pages<>(
            form,
            "Sources",
            () -> new SourceSettings(Source.IMPLICIT),
            SourceSettings::getName,
            source -> describe(source, fields))
        .bind(ScdDimension::getSources, ScdDimension::setSources);
    form.choice(
        "ReturningValue",
        ReturningValue.class,
        ScdDimension::getReturningValue,
        ScdDimension::setReturningValue);

    form.tab("Mapping");
    form.grid(
        "Renames",
        RenameSettings::new,
        ScdDimension::getRenames,
        ScdDimension::setRenames,
        List.of(
            GridColumn.dropDown(
                "Field", fields, RenameSettings::getField, RenameSettings::setField),
            GridColumn.dropDown(
                "RenameColumn",
                form.derived(SourceTabs::columns),
                RenameSettings::getColumn,
                RenameSettings::setColumn),
            GridColumn.dropDown(
                "RenameSource",
                form.derived(SourceTabs::names),
                RenameSettings::getSource,
                RenameSettings::setSource)));
    form.note("MappingTable");
    Predicate<ScdDimension> mapped = draft -> !draft.getMapping().getTable().isEmpty();
    form.text(
        "MappingTable",
        draft -> draft.getMapping().getTable(),
        (draft, text) -> draft.getMapping().setTable(text));
    form.text(
            "MappingSchema",
            draft -> draft.getMapping().getSchema(),
            (draft, text) -> draft.getMapping().setSchema(text))
        .enabledWhen(mapped);
    form.text(
            "MappedSource",
            draft -> draft.getMapping().getSourceTable(),
            (draft, text) -> draft.getMapping().setSourceTable(text))
        .enabledWhen(mapped);
  }

  private static void describe(Form<SourceSettings> form, Supplier<List<String>> fields) {
    form.sideBySide(() -> rows(form, fields), () -> deletes(form, fields));
  }

  private static void rows(Form<SourceSettings> form, Supplier<List<String>> fields) {
    form.text("SourceName", SourceSettings::getName, SourceSettings::setName);
    form.choice(
        "Delivery",
        Source.Delivery.class,
        SourceSettings::getDelivery,
        SourceSettings::setDelivery);
    form.check(
            "AllowLargeDrop", SourceSettings::isAllowLargeDrop, SourceSettings::setAllowLargeDrop)
        .enabledWhen(SourceTabs::canDelete);
    Predicate<SourceSettings> guarded = draft -> canDelete(draft) && !draft.isAllowLargeDrop();
    form.text("MaxShrink", SourceSettings::getMaxShrinkPercent, SourceSettings::setMaxShrinkPercent)
        .enabledWhen(guarded.and(draft -> draft.getDelivery() != Source.Delivery.CHANGES));
    form.text("MaxDrop", SourceSettings::getMaxDropPercent, SourceSettings::setMaxDropPercent)
        .enabledWhen(guarded);
    form.choice(
        "Timing", Source.Timing.class, SourceSettings::getTiming, SourceSettings::setTiming);
    form.dropDown(
            "OwnTimeField", fields, SourceSettings::getTimeField, SourceSettings::setTimeField)
        .enabledWhen(draft -> draft.getTiming() == Source.Timing.TIME_FIELD);

    form.dropDown(
        "SequenceField",
        fields,
        SourceSettings::getSequenceField,
        SourceSettings::setSequenceField);
    form.check("LastRowWins", SourceSettings::isLastRowWins, SourceSettings::setLastRowWins);
  }

  private static void deletes(Form<SourceSettings> form, Supplier<List<String>> fields) {
    Predicate<SourceSettings> flagged = draft -> !draft.getDeleteField().isEmpty();
    form.dropDown(
        "DeleteField", fields, SourceSettings::getDeleteField, SourceSettings::setDeleteField);
    form.text("DeleteCodes", SourceSettings::getDeleteCodes, SourceSettings::setDeleteCodes)
        .enabledWhen(flagged);
    form.text("ChangeCodes", SourceSettings::getChangeCodes, SourceSettings::setChangeCodes)
        .enabledWhen(flagged.and(draft -> !draft.getDeleteCodes().isEmpty()));
    form.choice(
            "Deletion",
            Source.Deletion.class,
            SourceSettings::getDeletion,
            SourceSettings::setDeletion)
        .enabledWhen(SourceTabs::canDelete);
    form.choice(
        "NotSent", Source.NotSent.class, SourceSettings::getNotSent, SourceSettings::setNotSent);
    form.text("NotSentMarker", SourceSettings::getNotSentMarker, SourceSettings::setNotSentMarker)
        .enabledWhen(draft -> draft.getNotSent() == Source.NotSent.MARKER);
    form.text(
        "DroppedAttributes",
        SourceSettings::getDroppedAttributes,
        SourceSettings::setDroppedAttributes);
    form.choice(
            "TimeFormat",
            TimeFormat.class,
            SourceSettings::getTimeFormat,
            SourceSettings::setTimeFormat)
        .enabledWhen(draft -> draft.getTiming() == Source.Timing.TIME_FIELD);
    form.check(
        "AnnouncesChanges",
        SourceSettings::isAnnouncesChanges,
        SourceSettings::setAnnouncesChanges);
  }

  private static boolean canDelete(SourceSettings source) {
    return source.getDelivery() != Source.Delivery.CHANGES || !source.getDeleteField().isEmpty();
  }

  static List<String> names(ScdDimension dimension) {
    return dimension.getSources().stream().map(SourceSettings::getName).toList();
  }

  static List<String> columns(ScdDimension dimension) {
    return Stream.concat(
            dimension.getKeys().stream().map(KeySettings::getName),
            dimension.getAttributes().stream().map(AttributeSettings::getName))
        .toList();
  }

  /** What the other tabs hold that a user of the first must not miss. */
  static String summary(ScdDimension dimension) {
    List<SourceSettings> sources =
        dimension.getSources().isEmpty()
            ? List.of(new SourceSettings(Source.IMPLICIT))
            : dimension.getSources();
    String listed =
        sources.stream().map(source -> summary(dimension, source)).collect(joining(", "));
    String renamed =
        dimension.getRenames().stream()
            .map(rename -> rename.getField() + " → " + rename.getColumn())
            .collect(joining(", "));
    return DimensionForm.MESSAGES.get(
        renamed.isEmpty() ? "Summary" : "Summary.Renamed", listed, renamed);
  }

  private static String summary(ScdDimension dimension, SourceSettings source) {
    Messages messages = DimensionForm.MESSAGES;
    String time = FieldProposal.timeField(dimension, source);
    List<String> facts = new ArrayList<>();
    facts.add(messages.get(time.isEmpty() ? "Summary.LoadTime" : "Summary.Time", time));
    if (source.getDelivery() != Source.Delivery.CHANGES) {
      facts.add(messages.get("Summary." + source.getDelivery()));
    }
    if (!source.getSequenceField().isEmpty()) {
      facts.add(messages.get("Summary.Sequence", source.getSequenceField()));
    }
    if (!source.getDeleteField().isEmpty()) {
      boolean ends =
          source.getDeletion() == Source.Deletion.BY_POSITION
              ? dimension.getSources().indexOf(source) == 0
              : source.getDeletion() == Source.Deletion.ENDS_KEY;
      facts.add(messages.get(ends ? "Summary.Ends" : "Summary.Clears", source.getDeleteField()));
    }
    return source.getName() + " (" + String.join(", ", facts) + ")";
  }
}
