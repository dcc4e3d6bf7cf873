package io.hopscd.hop.gui.form;

import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Unit;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.ordered.EndConvention;
import io.hopscd.hop.base.ordered.SequenceSetting;
import io.hopscd.hop.base.ordered.TieBreakingMeta;
import io.hopscd.hop.base.ordered.TimedMeta;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The lines for the settings that the transforms of a sorted stream inherit. */
public final class TimedLines {
  private TimedLines() {}

  /** One tab with the key and all field names, for a transform that mostly leaves them alone. */
  public static <M extends TimedMeta> void keyAndNamesTab(
      Form<M> form, Context context, Supplier<List<String>> fields) {
    form.tab("KeyAndNames");
    key(form, context, fields);
    time(form, fields);
    names(form, fields);
  }

  /** The key fields, what holds without any, and the order of text, whose line it returns. */
  public static <M extends TimedMeta> Line<M> key(
      Form<M> form, Context context, Supplier<List<String>> fields) {
    form.list("KeyFields", fields, M::getKeyFields, M::setKeyFields);
    String inherited =
        TimedMeta.upstreamKeyOwner(context)
            .map(owner -> String.join(", ", owner.getKeyFields()))
            .orElse("");
    form.note(inherited.isEmpty() ? "NoInheritedKey" : "InheritedKey", inherited);
    return form.choice("TextOrder", TextOrder.class, M::getTextOrder, M::setTextOrder)
        .enabledWhen(draft -> !draft.getKeyFields().isEmpty());
  }

  public static <M extends TimedMeta> void time(Form<M> form, Supplier<List<String>> fields) {
    form.dropDown("TimeField", fields, M::getTimeField, M::setTimeField);
  }

  /** The fields with conventional names, and the time zone. */
  public static <M extends TimedMeta> List<Line<M>> names(
      Form<M> form, Supplier<List<String>> fields) {
    return List.of(
        form.dropDown("SourceField", fields, M::getSourceField, M::setSourceField),
        form.dropDown("FromField", fields, M::getFromField, M::setFromField),
        form.dropDown("ToField", fields, M::getToField, M::setToField),
        form.dropDown("FirstChangeField", fields, M::getFirstChangeField, M::setFirstChangeField),
        form.note("Names"),
        form.text("RecipeTimeZone", M::getTimeZone, M::setTimeZone));
  }

  public static <M extends SequenceSetting> void sequence(
      Form<M> form, Supplier<List<String>> fields) {
    form.dropDown("SequenceField", fields, M::getSequenceField, M::setSequenceField);
  }

  /** What settles changes with the same source, key and time. */
  public static <M extends TieBreakingMeta> void ties(Form<M> form, Supplier<List<String>> fields) {
    sequence(form, fields);
    form.check("LastRowWins", M::isLastRowWins, M::setLastRowWins);
  }

  /** How the incoming ranges end. */
  public static <M> void ending(
      Form<M> form,
      Function<M, EndConvention> getEnding,
      BiConsumer<M, EndConvention> setEnding,
      Function<M, Unit> getUnit,
      BiConsumer<M, Unit> setUnit) {
    form.choice("Ending", EndConvention.class, getEnding, setEnding);
    form.choice("Unit", Unit.class, getUnit, setUnit)
        .enabledWhen(draft -> getEnding.apply(draft) != EndConvention.AS_UPSTREAM);
  }
}
