package io.hopscd.core.facts;

import io.hopscd.core.rows.Budget;
import io.hopscd.core.value.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fact table, opened for one load. A fact's row starts with the table's columns. */
public interface FactStorage {
  List<Field> columns();

  /** The places of the columns that identify a fact. */
  int[] key();

  Budget chunk();

  /** For each fact, the stored one with its key, or null. */
  List<@Nullable Object @Nullable []> read(List<@Nullable Object[]> facts);

  void insert(List<@Nullable Object[]> facts);

  void replace(List<@Nullable Object[]> facts);
}
