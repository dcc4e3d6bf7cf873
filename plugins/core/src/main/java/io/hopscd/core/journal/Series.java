package io.hopscd.core.journal;

import io.hopscd.core.definition.Definition;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that are compared with each other: those of one source and scope. A truncate speaks
 * of all keys as a snapshot does, and is recorded as a series of its own.
 *
 * @param rank the source's place in the definition
 * @param scope null for the whole source
 */
public record Series(int rank, @Nullable String scope) implements Serializable {
  private static final String TRUNCATE = "scd_truncate ";

  public static String scopeOfTruncate(@Nullable String sequence) {
    return sequence == null ? TRUNCATE.strip() : TRUNCATE + sequence;
  }

  public boolean isTruncate(Definition definition) {
    return scope != null && definition.sources().get(rank).scope().isEmpty();
  }

  /** The sequence that a truncate came with. */
  public @Nullable String sequence() {
    return scope != null && scope.startsWith(TRUNCATE) ? scope.substring(TRUNCATE.length()) : null;
  }
}
