package io.hopscd.core.load;

import io.hopscd.core.rows.Chunks;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.KeyGroups;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Values;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the journals of many keys, a chunk at a time, with the members of parents that they name.
 */
final class JournalWalk {
  private JournalWalk() {}

  /** Hands over the journal of every key, in the order of the keys. */
  static void all(
      DimensionStorage storage,
      List<FollowedParent> parents,
      TextOrder order,
      Consumer<List<@Nullable Object[]>> taker) {
    int[] keys = storage.dimension().entries().keys();
    try (ExternalSort sort = KeyGroups.newSort(keys, order)) {
      storage.forEachKey(false, sort::add);
      Chunks<@Nullable Object[]> chunks =
          new Chunks<>(storage.chunk(), some -> some(storage, parents, some, taker));
      new KeyGroups(sort.sorted(), keys)
          .forEach(same -> chunks.add(same.get(0), 1, Values.bytes(same.get(0))));
      chunks.flush();
    }
  }

  static void some(
      DimensionStorage storage,
      List<FollowedParent> parents,
      List<@Nullable Object[]> keys,
      Consumer<List<@Nullable Object[]>> taker) {
    if (parents.isEmpty()) {
      storage.readJournals(keys, taker);
      return;
    }
    Chunks<List<@Nullable Object[]>> chunks =
        new Chunks<>(
            storage.chunk(),
            journals -> {
              parents.forEach(parent -> parent.readAhead(journals.stream().flatMap(List::stream)));
              journals.forEach(taker);
            });
    storage.readJournals(keys, journal -> chunks.add(journal, 1, Values.bytes(journal)));
    chunks.flush();
  }
}
