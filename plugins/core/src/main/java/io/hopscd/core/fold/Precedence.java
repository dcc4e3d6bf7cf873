package io.hopscd.core.fold;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What each source holds for an attribute whose value is that of the first one that holds any. */
final class Precedence {
  private final int[] ranks;
  private final @Nullable Object[] held;

  Precedence(Definition definition, Attribute attribute) {
    ranks = attribute.sources().stream().mapToInt(definition::rank).toArray();
    held = new Object[definition.sources().size()];
  }

  void reset() {
    Arrays.fill(held, null);
  }

  @Nullable Object heldBy(int rank) {
    return held[rank];
  }

  /** Returns the attribute's value from now on. */
  @Nullable Object hold(int rank, @Nullable Object value) {
    held[rank] = value;
    for (int each : ranks) {
      if (held[each] != null) {
        return held[each];
      }
    }
    return null;
  }
}
