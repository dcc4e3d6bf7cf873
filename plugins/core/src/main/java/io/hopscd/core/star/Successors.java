package io.hopscd.core.star;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Role;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the versions that take over what a key's edited rows have lost. */
public final class Successors {
  private final Dimension dimension;
  private final Coverage<@Nullable Object[]> edited;

  /** A row that gains time is always among the edited ones. */
  public Successors(Dimension dimension, List<Edit> editsOfKey) {
    this.dimension = dimension;
    edited =
        new Coverage<>(
            dimension, Edit.apply(dimension.layout(), List.of(), editsOfKey), row -> row);
  }

  /**
   * The surrogate key of the version that now covers the earliest time that the row lost, if any.
   */
  public @Nullable Object of(Edit edit) {
    if (edit.before() == null || dimension.isPlaceholder(edit.before())) {
      return null;
    }
    Coverage<@Nullable Object[]> before =
        new Coverage<>(dimension, Collections.singletonList(edit.before()), row -> row);
    for (long time = before.boundAfter(Coverage.ALWAYS_BEFORE);
        time != Coverage.NEVER && before.at(time) != null;
        time = edited.boundAfter(time)) {
      @Nullable Object[] row = edited.at(time);
      if (row != edit.after()) {
        return row == null || dimension.isPlaceholder(row)
            ? null
            : dimension.layout().get(row, Role.SURROGATE_KEY);
      }
    }
    return null;
  }
}
