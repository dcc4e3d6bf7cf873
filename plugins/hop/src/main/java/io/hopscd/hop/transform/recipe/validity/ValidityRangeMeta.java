package io.hopscd.hop.transform.recipe.validity;

import io.hopscd.core.recipe.ValidityRanges;
import io.hopscd.core.rows.OrderCheck;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Unit;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.base.Palette;
import io.hopscd.hop.base.ordered.Conventions;
import io.hopscd.hop.base.ordered.MakesRanges;
import io.hopscd.hop.base.ordered.TiedMeta;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.annotations.Transform;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** Gives each change the range from its own time to the next change's. */
@Transform(
    id = "ScdValidityRange",
    name = "i18n::Name",
    description = "i18n::Description",
    keywords = "i18n::Keywords",
    image = "io/hopscd/hop/icons/validity-range.svg",
    categoryDescription = Palette.CATEGORY,
    documentationUrl = Palette.DOCS + "transforms/validity-range.adoc")
@Getter
@Setter
public class ValidityRangeMeta extends TiedMeta implements MakesRanges {
  @HopMetadataProperty(
      injectionKey = "UNIT",
      injectionKeyDescription = "Time unit: MICROSECOND, MILLISECOND, SECOND or DAY")
  private Unit unit = Unit.MICROSECOND;

  @HopMetadataProperty(
      injectionKey = "INCLUSIVE",
      injectionKeyDescription = "End a range one unit before the next one starts (Y/N)")
  private boolean inclusive;

  @HopMetadataProperty(
      injectionKey = "FIRST_START_NULL",
      injectionKeyDescription = "Leave the first start of each key NULL (Y/N)")
  private boolean firstStartNull;

  @Override
  public Ends ends(Context context) {
    return new Ends(unit.grain(), inclusive);
  }

  @Override
  protected Plan plan(Context context, IRowMeta input) {
    Layout given = layout(context, input, Role.LAST_CHANGE);
    boolean stored = given.has(Role.START);
    if (stored != given.has(Role.END) || stored != given.has(Role.FIRST_CHANGE)) {
      throw new HistoryException(
          "The input has some of the fields %s, %s and %s. Stored versions bring all three, and"
                  .formatted(getFromField(), getToField(), getFirstChangeField())
              + " changes none: rename or remove the odd one.");
    }
    ValueType time = ValueType.time(Grain.NANOSECOND, given.field(Role.LAST_CHANGE).type().zoned());
    IRowMeta working = input.clone();
    List<String> names =
        new ArrayList<>(List.of(getFromField(), getToField(), getFirstChangeField()));
    if (stored) {
      names.add(Conventions.STORED_CHANGE);
    }
    for (String name : context.resolveAll(names)) {
      int place = working.indexOfValue(name);
      if (place < 0) {
        working.addValueMeta(HopTypes.timestamp(name, time, context.transform().getName()));
      } else {
        IValueMeta field = working.getValueMeta(place);
        working.setValueMeta(
            place, HopTypes.timestamp(field.getName(), HopTypes.type(field), field.getOrigin()));
      }
    }
    Layout layout = layout(context, working, Role.START, Role.END, Role.FIRST_CHANGE);
    Ends ends = ends(context).within(layout.field(Role.START).type());
    return new Plan(
        working,
        withoutSequence(working, layout),
        OrderCheck.ofChanges(layout, order(context)),
        new ValidityRanges(layout, ties(layout), ends, firstStartNull));
  }
}
