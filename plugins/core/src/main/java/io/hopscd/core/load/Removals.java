package io.hopscd.core.load;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The only ways in which rows leave a dimension's tables. In a dry run they are only counted. */
public interface Removals {
  /** How much of some keys there was. */
  record Counts(long rows, long entries) {}

  /** Call before an erasure has written anything. The log's errors go, since they quote rows. */
  void prepareErasure();

  /** Those of the keys that the dimension has, as it spells them: it may ignore case, for one. */
  List<@Nullable Object[]> keysWithRows(List<@Nullable Object[]> keys);

  /** Removes keys from the dimension, its journal and its table of current rows. */
  Counts erase(List<@Nullable Object[]> keys);

  /** Removes the entries that have the key, the time and the load of one of these. */
  void drop(List<@Nullable Object[]> entries);
}
