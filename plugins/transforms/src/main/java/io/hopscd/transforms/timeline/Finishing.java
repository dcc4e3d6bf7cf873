package io.hopscd.transforms.timeline;

import io.hopscd.timeline.definition.KeyMethod;
import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.value.Kind;
import io.hopscd.timeline.value.Times;
import io.hopscd.timeline.version.Layout;
import io.hopscd.timeline.version.Role;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives versions what a table would: surrogate keys, counted from 1 or random, and load stamps. */
final class Finishing {
  private final Layout layout;
  private final boolean random;
  private final int[] stamps;
  private final int[] timestamps;
  private final Date now;
  private long lastKey;

  Finishing(Dimension dimension, Date now) {
    this.now = now;
    layout = dimension.layout();
    random = dimension.definition().conventions().keyMethod() == KeyMethod.UUID;
    stamps = layout.all(Role.INSERTED_AT, Role.UPDATED_AT);
    timestamps =
        IntStream.range(0, layout.size())
            .filter(i -> layout.fields().get(i).type().kind() == Kind.TIME)
            .toArray();
  }

  List<@Nullable Object[]> apply(List<@Nullable Object[]> versions) {
    for (@Nullable Object[] version : versions) {
      layout.set(
          version,
          Role.SURROGATE_KEY,
          random ? UUID.randomUUID().toString() : Long.valueOf(++lastKey));
      layout.set(version, Role.DURABLE_KEY, layout.get(versions.get(0), Role.SURROGATE_KEY));
      for (int place : stamps) {
        version[place] = now;
      }
      // A Timestamp field must hold that class, and a Date field may.
      for (int place : timestamps) {
        version[place] = version[place] instanceof Date time ? Times.timestamp(time) : null;
      }
    }
    return versions;
  }
}
