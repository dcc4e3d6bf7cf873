package io.hopscd.core.load;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Notices a key whose stored rows its journal cannot have made. A load would make them match the
 * journal, and so undo what something else had written.
 */
public final class JournalAgreement {
  private final Dimension dimension;
  private final Layout layout;
  private final KeyHistory history;
  private final String remedy;

  public JournalAgreement(Dimension dimension, KeyHistory history, String remedy) {
    this.dimension = dimension;
    this.history = history;
    this.remedy = remedy;
    layout = dimension.layout();
  }

  /** The rows are in time order, and may lack the earlier ones. */
  public void require(
      @Nullable Object[] key, List<@Nullable Object[]> journal, List<@Nullable Object[]> rows) {
    if (rows.isEmpty() && !journal.isEmpty() && !history.versions(journal).isEmpty()) {
      throw fault(key, "only the journal has it");
    }
    int last = rows.size() - 1;
    while (last >= 0 && dimension.ends().isEmpty(layout, rows.get(last))) {
      last--;
    }
    if (last < 0) {
      return;
    }
    if (journal.isEmpty()) {
      throw fault(key, "only the dimension has it");
    }
    Time start = layout.time(rows.get(last), Role.START);
    if (start != null && !Values.same(start, dimension.lowDate())) {
      requireChange(key, journal, start, dimension::unitOf);
    }
    Time latest = layout.time(rows.get(last), Role.LAST_CHANGE);
    if (latest != null) {
      requireChange(key, journal, latest, layout.field(Role.LAST_CHANGE).type()::conformInOrder);
    }
  }

  private void requireChange(
      @Nullable Object[] key,
      List<@Nullable Object[]> journal,
      Time stored,
      UnaryOperator<Time> asStored) {
    for (int i = journal.size() - 1; i >= 0; i--) {
      if (Times.same(stored, asStored.apply(dimension.entries().time(journal.get(i))))) {
        return;
      }
    }
    throw fault(
        key, "the dimension has a change at " + Values.show(stored) + " that the journal lacks");
  }

  private HistoryException fault(@Nullable Object[] key, String problem) {
    return Layout.fault(
        key, null, null, problem + ", so the two do not belong together. " + remedy);
  }
}
