package io.hopscd.hop.base.ordered;

import java.util.Collection;
import java.util.List;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;

/**
 * Records in a field's comment which sources deliver it. The comment follows the field through any
 * transform, and users see it among a transform's output fields.
 */
public final class FieldSources {
  private static final String PREFIX = "From sources: ";

  private static final String STORED_ONLY = "Only in the stored dimension";

  private static final String FROM_PARTIAL_HISTORY =
      "From earlier rows, not all of which were read";

  private FieldSources() {}

  /** Marks a field that looks back, in a stream that has only the latest stored versions. */
  public static void markFromPartialHistory(IValueMeta field) {
    field.setComments(FROM_PARTIAL_HISTORY);
  }

  public static boolean isFromPartialHistory(IValueMeta field) {
    return FROM_PARTIAL_HISTORY.equals(field.getComments());
  }

  /** Marks a column of the dimension that no source of this run delivers. */
  public static void markStoredOnly(IValueMeta field) {
    field.setComments(STORED_ONLY);
  }

  static boolean isStoredOnly(IValueMeta field) {
    return STORED_ONLY.equals(field.getComments());
  }

  public static void mark(IValueMeta field, Collection<String> sources) {
    field.setComments(sources.isEmpty() ? null : PREFIX + String.join(",", sources));
  }

  /** In the order of the merge's inputs; none if no merge has marked the field. */
  public static List<String> of(IValueMeta field) {
    String comment = field.getComments();
    return comment == null || !comment.startsWith(PREFIX)
        ? List.of()
        : List.of(comment.substring(PREFIX.length()).split(",", -1));
  }

  /** Every source that some field names. */
  public static List<String> all(IRowMeta row) {
    return row.getValueMetaList().stream().flatMap(f -> of(f).stream()).distinct().toList();
  }

  /** Whether only some of the sources deliver the field, so that the others leave it NULL. */
  public static boolean isSparse(IValueMeta field, List<String> sources) {
    return !of(field).isEmpty() && of(field).size() < sources.size();
  }
}
