package io.hopscd.hop.transform.sources;

import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.hop.base.HopTypes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** Edits as output rows: the dimension's row as it now is, and what happened to it. */
public final class EditRows {
  private static final String ACTION = "scd_action";

  private EditRows() {}

  public static IRowMeta fields(Layout layout, String origin) {
    IRowMeta fields = HopTypes.row(layout.fields(), origin);
    fields.addValueMeta(HopTypes.field(ACTION, ValueType.TEXT, origin));
    return fields;
  }

  public static Consumer<List<Edit>> sender(IRowMeta fields, Consumer<@Nullable Object[]> output) {
    UnaryOperator<@Nullable Object[]> toHop = HopTypes.conversion(fields);
    int size = fields.size();
    return edits -> {
      for (Edit edit : edits) {
        @Nullable Object[] row = Arrays.copyOf(edit.after(), size);
        row[size - 1] = edit.action().name().toLowerCase(Locale.ROOT);
        output.accept(toHop.apply(row));
      }
    };
  }
}
