package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One task's surrogate keys. Of n tasks, each takes every n-th number, so they need not know of
 * each other, and a second attempt gives the same rows the same keys.
 */
final class TaskKeys {
  private final Layout layout;
  private final boolean random;
  private final int step;
  private long next;
  private long highest;

  TaskKeys(Dimension dimension, long highestStored, int partition, int partitions) {
    layout = dimension.layout();
    random = dimension.definition().conventions().keyMethod() == KeyMethod.UUID;
    step = partitions;
    next = highestStored + 1 + partition;
  }

  /** Completes the inserts among one key's edits. */
  void number(List<Edit> edits) {
    Object first = null;
    for (int i = 0; i < edits.size() && layout.has(Role.SURROGATE_KEY); i++) {
      if (edits.get(i).before() == null) {
        @Nullable Object[] row = edits.get(i).after();
        Object key = layout.field(Role.SURROGATE_KEY).conformKey(take());
        first = first == null ? key : first;
        layout.set(row, Role.SURROGATE_KEY, key);
        if (layout.get(row, Role.DURABLE_KEY) == null) {
          layout.set(row, Role.DURABLE_KEY, first);
        }
      }
    }
  }

  private Object take() {
    if (random) {
      return UUID.randomUUID().toString();
    }
    highest = next;
    next = Math.addExact(next, step);
    return highest;
  }

  long highest() {
    return highest;
  }
}
