package io.hopscd.core.version;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The order of the columns in a table that we create. */
public final class TableOrder {
  private static final List<Role> BOOKKEEPING =
      List.of(
          Role.START,
          Role.END,
          Role.FIRST_CHANGE,
          Role.LAST_CHANGE,
          Role.SOURCE,
          Role.VERSION,
          Role.CURRENT,
          Role.DELETED,
          Role.INFERRED,
          Role.INFERRED_AT,
          Role.DURABLE_KEY,
          Role.INSERTED_AT,
          Role.UPDATED_AT,
          Role.INSERTED_BY_LOAD);

  private TableOrder() {}

  /** Attributes come last, where new ones will join them. */
  public static int[] of(Layout layout) {
    List<int[]> groups = new ArrayList<>(List.of(layout.all(Role.SURROGATE_KEY), layout.keys()));
    BOOKKEEPING.forEach(role -> groups.add(layout.all(role)));
    groups.add(layout.all(Role.ATTRIBUTE, Role.OVERWRITTEN, Role.FOREIGN));
    return groups.stream().flatMapToInt(Arrays::stream).toArray();
  }
}
