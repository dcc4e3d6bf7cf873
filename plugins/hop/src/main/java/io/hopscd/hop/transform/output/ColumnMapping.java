package io.hopscd.hop.transform.output;

import io.hopscd.core.value.Field;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.metadata.api.HopMetadataPropertyType;

/** A field to write, and its column if that has another name. */
@Getter
@Setter
public class ColumnMapping {
  @HopMetadataProperty(injectionKey = "MAPPING_FIELD", injectionKeyDescription = "Field to write")
  private String field = "";

  @HopMetadataProperty(
      injectionKey = "MAPPING_COLUMN",
      injectionKeyDescription = "Column that gets the field",
      hopMetadataPropertyType = HopMetadataPropertyType.RDBMS_COLUMN)
  private String column = "";

  public ColumnMapping() {}

  public ColumnMapping(String field, String column) {
    this.field = field;
    this.column = column;
  }

  /** The places of the fields that are written: all of them, if none is listed. */
  public static int[] places(Context context, List<ColumnMapping> listed, IRowMeta input) {
    return listed.isEmpty()
        ? IntStream.range(0, input.size()).toArray()
        : listed.stream()
            .mapToInt(each -> HopTypes.require(input, context.resolve(each.field), "field"))
            .toArray();
  }

  /** Those fields under their columns' names. */
  public static List<Field> columns(Context context, List<ColumnMapping> listed, IRowMeta input) {
    int[] places = places(context, listed, input);
    List<Field> columns = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      IValueMeta field = input.getValueMeta(places[i]);
      String name = listed.isEmpty() ? "" : context.resolve(listed.get(i).column);
      columns.add(new Field(name.isEmpty() ? field.getName() : name, HopTypes.type(field)));
    }
    return columns;
  }
}
