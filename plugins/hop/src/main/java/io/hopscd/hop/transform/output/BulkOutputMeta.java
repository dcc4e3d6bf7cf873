package io.hopscd.hop.transform.output;

import io.hopscd.core.value.Field;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.base.Palette;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.hop.base.database.OpenStore;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.base.database.TableUser;
import io.hopscd.jdbc.table.Store;
import io.hopscd.jdbc.table.TableAppender;
import io.hopscd.jdbc.table.TableDesign;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hop.core.annotations.ActionTransformType;
import org.apache.hop.core.annotations.Transform;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.pipeline.DatabaseImpact;
import org.apache.hop.pipeline.transform.ITransform;

/** Appends rows to a table in one transaction. */
@Transform(
    id = "ScdBulkOutput",
    name = "i18n::Name",
    description = "i18n::Description",
    keywords = "i18n::Keywords",
    image = "io/hopscd/hop/icons/bulk-output.svg",
    categoryDescription = Palette.CATEGORY,
    documentationUrl = Palette.DOCS + "transforms/bulk-output.adoc",
    actionTransformTypes = {ActionTransformType.RDBMS, ActionTransformType.OUTPUT})
public class BulkOutputMeta extends ScdMeta implements TableUser {
  @HopMetadataProperty private TableSettings target = new TableSettings();

  @HopMetadataProperty(
      injectionKey = "CREATE_TABLE",
      injectionKeyDescription = "Create the table if it is missing (Y/N)")
  private boolean createTable;

  /** With none listed, every field goes to the column of its name. */
  @HopMetadataProperty(
      groupKey = "mappings",
      key = "mapping",
      injectionGroupKey = "MAPPINGS",
      injectionGroupDescription = "Fields and their columns")
  private List<ColumnMapping> mappings = new ArrayList<>();

  /** Stored rows that agree with an incoming row in these columns are deleted first. */
  @HopMetadataProperty(
      groupKey = "replaceKeyColumns",
      key = "replaceKeyColumn",
      injectionGroupKey = "REPLACE_KEY_COLUMNS",
      injectionKey = "REPLACE_KEY_COLUMN",
      injectionGroupDescription = "Columns by which stored rows are replaced",
      injectionKeyDescription = "Column by which stored rows are replaced")
  private List<String> replaceKeyColumns = new ArrayList<>();

  @Override
  protected ITransform create(Placement placement) {
    return new BulkOutput(placement, this);
  }

  /** The places of the fields that are written. */
  int[] places(Context context, IRowMeta input) {
    return mappings.isEmpty()
        ? IntStream.range(0, input.size()).toArray()
        : mappings.stream()
            .mapToInt(
                listed -> HopTypes.require(input, context.resolve(listed.getField()), "field"))
            .toArray();
  }

  /** Those fields under their columns' names. */
  List<Field> written(Context context, IRowMeta input) {
    int[] places = places(context, input);
    List<Field> columns = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      IValueMeta field = input.getValueMeta(places[i]);
      String column = mappings.isEmpty() ? "" : context.resolve(mappings.get(i).getColumn());
      columns.add(new Field(column.isEmpty() ? field.getName() : column, HopTypes.type(field)));
    }
    return columns;
  }

  private TableDesign design(Context context, IRowMeta input, Store store) {
    return TableAppender.design(
        store,
        target.name(context),
        written(context, input),
        context.resolveAll(replaceKeyColumns));
  }

  @Override
  protected IRowMeta outputFields(Context context, IRowMeta input) {
    return HopTypes.normal(input);
  }

  @Override
  protected void verify(Context context, IRowMeta input, Consumer<String> warnings) {
    OpenStore.visit(
        context,
        target,
        store -> TableUser.verifyTable(design(context, input, store), createTable));
  }

  @Override
  public TableSettings tableSettings(Context context) {
    return target;
  }

  @Override
  public List<String> statements(Context context, IRowMeta input, Store store) {
    return design(context, input, store).statements();
  }

  @Override
  public List<String> columns(Context context, IRowMeta input) {
    return Field.names(written(context, input));
  }

  @Override
  public int impact() {
    return DatabaseImpact.TYPE_IMPACT_WRITE;
  }

  public TableSettings getTarget() {
    return target;
  }

  public void setTarget(TableSettings target) {
    this.target = target;
  }

  public boolean isCreateTable() {
    return createTable;
  }

  public void setCreateTable(boolean createTable) {
    this.createTable = createTable;
  }

  public List<ColumnMapping> getMappings() {
    return mappings;
  }

  public void setMappings(List<ColumnMapping> mappings) {
    this.mappings = mappings;
  }

  public List<String> getReplaceKeyColumns() {
    return replaceKeyColumns;
  }

  public void setReplaceKeyColumns(List<String> replaceKeyColumns) {
    this.replaceKeyColumns = replaceKeyColumns;
  }
}
