package io.hopscd.core.join;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Takes the key from a row, spelled as the history's key columns spell it. */
final class KeyReader {
  private final int[] places;
  private final boolean[] padded;
  private final boolean[] uuid;

  KeyReader(int[] places, List<Field> own, List<Field> stored) {
    this.places = places;
    padded = new boolean[places.length];
    uuid = new boolean[places.length];
    for (int i = 0; i < places.length; i++) {
      padded[i] = own.get(i).type().padded() || stored.get(i).type().padded();
      uuid[i] = stored.get(i).type().kind() == Kind.UUID;
    }
  }

  /** Fills the first places of {@code key}, and tells whether no part of it is NULL. */
  boolean read(@Nullable Object[] row, @Nullable Object[] key) {
    for (int i = 0; i < places.length; i++) {
      Object value = row[places[i]];
      if (value == null) {
        return false;
      }
      if (padded[i] && value instanceof String text) {
        value = ValueType.withoutPadding(text);
      }
      key[i] = uuid[i] && value instanceof String text ? text.toLowerCase(Locale.ROOT) : value;
    }
    return true;
  }
}
