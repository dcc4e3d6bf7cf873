package io.hopscd.hop.gui.viewer;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.value.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A business key, with its columns. */
public record MemberKey(List<Field> columns, @Nullable Object[] values) {
  public static MemberKey of(Dimension dimension, @Nullable Object[] key) {
    return new MemberKey(dimension.layout().fields().subList(0, key.length), key);
  }

  public String caption() {
    return Captions.key(values);
  }
}
