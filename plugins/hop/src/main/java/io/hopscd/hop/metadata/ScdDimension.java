package io.hopscd.hop.metadata;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.ReturningValue;
import io.hopscd.core.definition.Settings;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.Failures;
import io.hopscd.hop.base.HopTime;
import io.hopscd.hop.base.Palette;
import io.hopscd.hop.base.database.OpenStore;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.MappingTable;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.metadata.api.HopMetadata;
import org.apache.hop.metadata.api.HopMetadataBase;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.metadata.api.IHopMetadata;
import org.apache.hop.metadata.serializer.json.JsonMetadataParser;

/** The one place that says what a dimension is. */
@HopMetadata(
    key = "scd-dimension",
    name = "i18n::Name",
    description = "i18n::Description",
    image = "io/hopscd/hop/icons/dimension.svg",
    documentationUrl = Palette.DOCS + "dimension.adoc")
@Getter
@Setter
public class ScdDimension extends HopMetadataBase implements IHopMetadata {
  @HopMetadataProperty private String format = Definition.FORMAT;

  @HopMetadataProperty private TableSettings target = new TableSettings();

  @HopMetadataProperty private List<KeySettings> keys = new ArrayList<>();

  /** For every source that names none of its own. */
  @HopMetadataProperty private String timeField = "";

  @HopMetadataProperty private List<AttributeSettings> attributes = new ArrayList<>();

  @HopMetadataProperty private List<SourceSettings> sources = new ArrayList<>();

  @HopMetadataProperty private List<RenameSettings> renames = new ArrayList<>();

  @HopMetadataProperty private ConventionSettings conventions = new ConventionSettings();

  @HopMetadataProperty private ReturningValue returningValue = ReturningValue.REFUSE;

  @HopMetadataProperty private MappingSettings mapping = new MappingSettings();

  /** The definition of this name, as it is saved. */
  public static ScdDimension load(Context context, String name) {
    if (name.isEmpty()) {
      throw new HistoryException("No SCD dimension is chosen. Choose one, or create one.");
    }
    try {
      ScdDimension found = context.metadata().getSerializer(ScdDimension.class).load(name);
      if (found == null) {
        throw new HistoryException(
            "There is no SCD dimension named '" + name + "'. Choose another.");
      }
      return found;
    } catch (HopException e) {
      throw new HistoryException(
          "Cannot load SCD dimension '" + name + "': " + Failures.describe(e), e);
    }
  }

  /** Validated, with its variables replaced. If it is a template, this reads the mapping table. */
  public Definition definition(Context context) {
    try {
      Map<?, ?> json =
          new JsonMetadataParser<>(ScdDimension.class, context.metadata()).getJsonObject(this);
      if (!context.resolve(mapping.getTable()).isEmpty()) {
        json =
            MappedColumns.apply(
                json, OpenStore.inspect(context, target, store -> mappedLines(context, store)));
      }
      return Definition.read(new Settings(json, context::resolve), HopTime.zone());
    } catch (HistoryException | HopException e) {
      throw new HistoryException("SCD dimension '" + getName() + "': " + Failures.describe(e), e);
    }
  }

  private List<MappingTable.Line> mappedLines(Context context, Store store) {
    return MappingTable.read(
        store,
        TableName.of(context.resolve(mapping.getSchema()), context.resolve(mapping.getTable())),
        context.resolve(mapping.getSourceTable()),
        context.resolve(target.getTable()));
  }
}
