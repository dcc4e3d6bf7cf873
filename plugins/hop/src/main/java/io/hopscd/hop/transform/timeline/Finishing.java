package io.hopscd.hop.transform.timeline;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.value.Time;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives versions what a table would: surrogate keys, counted from 1 or random, and load stamps. */
final class Finishing {
  private final Layout layout;
  private final boolean random;
  private final int[] stamps;

  private final Time now;
  private long lastKey;

  Finishing(Dimension dimension, Time now) {
    this.now = now;
    layout = dimension.layout();
    random = dimension.definition().conventions().keyMethod() == KeyMethod.UUID;
    stamps = layout.all(Role.INSERTED_AT, Role.UPDATED_AT);
  }

  List<@Nullable Object[]> apply(List<@Nullable Object[]> versions) {
    for (@Nullable Object[] version : versions) {
      layout.set(
          version,
          Role.SURROGATE_KEY,
          random ? UUID.randomUUID().toString() : Long.valueOf(++lastKey));
      layout.set(version, Role.DURABLE_KEY, layout.get(versions.get(0), Role.SURROGATE_KEY));
      for (int place : stamps) {
        version[place] = layout.fields().get(place).conform(now);
      }
    }
    return versions;
  }
}
