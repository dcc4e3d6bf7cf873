package io.hopscd.transforms.compress;

import io.hopscd.timeline.HistoryException;
import io.hopscd.timeline.recipe.Compression;
import io.hopscd.timeline.recipe.OrderCheck;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.Unit;
import io.hopscd.timeline.version.Ends;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import io.hopscd.timeline.version.SourceChoice;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Palette;
import io.hopscd.transforms.history.ClaimsFields;
import io.hopscd.transforms.history.Ending;
import io.hopscd.transforms.history.KeyedMeta;
import io.hopscd.transforms.history.Roles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hop.core.annotations.Transform;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** Merges adjacent rows that are equal on all fields but the listed ones. */
@Transform(
    id = "ScdCompressVersions",
    name = "i18n::Name",
    description = "i18n::Description",
    keywords = "i18n::Keywords",
    image = "io/hopscd/transforms/icons/compress-versions.svg",
    categoryDescription = Palette.CATEGORY,
    documentationUrl = Palette.DOCS + "transforms/compress-versions.adoc")
public class CompressVersionsMeta extends KeyedMeta implements ClaimsFields {
  @HopMetadataProperty(
      injectionKey = "SOURCE_CHOICE",
      injectionKeyDescription = "Source of a merged version: LAST, FIRST or DISTINCT_LIST")
  private SourceChoice sourceChoice = SourceChoice.LAST;

  @HopMetadataProperty(
      groupKey = "ignoredFields",
      key = "ignoredField",
      injectionGroupKey = "IGNORED_FIELDS",
      injectionGroupDescription = "Ignored fields")
  private List<IgnoredField> ignoredFields = new ArrayList<>();

  @HopMetadataProperty(
      injectionKey = "ENDING",
      injectionKeyDescription = "How ranges end: AS_UPSTREAM, EXCLUSIVE or INCLUSIVE")
  private Ending ending = Ending.AS_UPSTREAM;

  @HopMetadataProperty(
      injectionKey = "UNIT",
      injectionKeyDescription = "Time unit: MICROSECOND, MILLISECOND, SECOND or DAY")
  private Unit unit = Unit.MICROSECOND;

  /** What the record source of a version says, in a pipeline that may lack this transform. */
  public static SourceChoice sourceChoice(Optional<CompressVersionsMeta> compress) {
    return compress.map(CompressVersionsMeta::getSourceChoice).orElse(SourceChoice.LAST);
  }

  @Override
  public Map<String, Role> claimedFields(Context context) {
    Map<String, Role> claims = new LinkedHashMap<>();
    for (IgnoredField listed : ignoredFields) {
      Role role = listed.getKeep() == IgnoredField.Keep.LAST ? Role.OVERWRITTEN : Role.FOREIGN;
      claims.put(context.resolve(listed.getField()), role);
    }
    return claims;
  }

  @Override
  protected void assignOwnRoles(Context context, Roles roles) {
    claimedFields(context).forEach((name, role) -> roles.require(name, role, "ignored field"));
  }

  @Override
  protected Plan plan(Context context, IRowMeta input) {
    Layout layout = layout(context, input, Role.START, Role.END);
    if (sourceChoice == SourceChoice.DISTINCT_LIST
        && layout.has(Role.SOURCE)
        && layout.field(Role.SOURCE).type().kind() != Kind.TEXT) {
      throw new HistoryException(
          "A list of sources needs a String field. Convert the source field.");
    }
    Ends ends = ending.ends(context, unit, layout.field(Role.START).type());
    return new Plan(
        input,
        input,
        OrderCheck.ofKeys(layout, order(context)),
        new Compression(layout, ends, sourceChoice));
  }

  public SourceChoice getSourceChoice() {
    return sourceChoice;
  }

  public void setSourceChoice(SourceChoice sourceChoice) {
    this.sourceChoice = sourceChoice;
  }

  public List<IgnoredField> getIgnoredFields() {
    return ignoredFields;
  }

  public void setIgnoredFields(List<IgnoredField> ignoredFields) {
    this.ignoredFields = ignoredFields;
  }

  public Ending getEnding() {
    return ending;
  }

  public void setEnding(Ending ending) {
    this.ending = ending;
  }

  public Unit getUnit() {
    return unit;
  }

  public void setUnit(Unit unit) {
    this.unit = unit;
  }
}
