package io.hopscd.core.recipe;

import io.hopscd.core.version.Ends;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the gaps of a sparse stream, so that each row holds its key's whole state at its time. */
public final class CarryForward implements KeyOperator {
  private final Layout layout;
  private final Ties ties;
  private final Ends ends;
  private final RepeatRule[] rules;
  private final Speakers speakers;
  private final LateChanges lateChanges;
  private final @Nullable Object[] state;
  private final @Nullable Object[] @Nullable [] speaking;

  /** {@code sources} has every source known to feed the stream, whether it owns a field or not. */
  public CarryForward(
      Layout layout, List<RepeatRule> rules, List<String> sources, Ties ties, Replay replay) {
    this.layout = layout;
    this.ties = ties;
    ends = replay.ends();
    // "Previous row" goes last, so that it remembers fields as the other rules filled them.
    List<RepeatRule> ordered = new ArrayList<>(rules);
    ordered.sort(
        Comparator.comparing((RepeatRule rule) -> rule.mode() == RepeatMode.PREVIOUS_ROW)
            .thenComparing(rule -> rule.target() == rule.field()));
    this.rules = ordered.toArray(RepeatRule[]::new);
    speakers = new Speakers(layout, ordered, sources);
    lateChanges = new LateChanges(layout, rules, sources, ties, replay);
    state = new Object[rules.size()];
    speaking = new Object[rules.size()][];
  }

  @Override
  public List<@Nullable Object[]> apply(List<@Nullable Object[]> rowsOfKey) {
    List<@Nullable Object[]> rows = rowsOfKey;
    if (layout.has(Role.START)) {
      rows.removeIf(row -> layout.isStored(row) && ends.isEmpty(layout, row));
      rows = lateChanges.withoutRepeats(rows);
    }
    List<@Nullable Object[]> filled = new ArrayList<>(rows.size());
    Arrays.fill(state, null);
    for (int from = 0, to; from < rows.size(); from = to) {
      @Nullable Object[] row = rows.get(from);
      if (layout.isStored(row)) {
        to = from + 1;
        Arrays.fill(speaking, row);
        hear();
        filled.add(fill(row, false));
      } else {
        to = ties.endOfInstant(rows, from);
        List<List<@Nullable Object[]>> bySource = ties.bySource(rows.subList(from, to));
        speakers.choose(bySource, speaking);
        hear();
        for (List<@Nullable Object[]> changes : bySource) {
          filled.add(fill(changes.get(changes.size() - 1), true));
        }
      }
    }
    return filled;
  }

  private void hear() {
    for (int r = 0; r < rules.length; r++) {
      if (speaking[r] != null && rules[r].mode() != RepeatMode.PREVIOUS_ROW) {
        state[r] = speaking[r][rules[r].field()];
      }
    }
  }

  private @Nullable Object[] fill(@Nullable Object[] row, boolean isChange) {
    for (int r = 0; r < rules.length; r++) {
      RepeatRule rule = rules[r];
      Object value = state[r];
      if (rule.mode() == RepeatMode.PREVIOUS_ROW) {
        state[r] = row[rule.field()];
      }
      if (isChange || rule.target() != rule.field()) {
        row[rule.target()] = value;
      }
    }
    return row;
  }

  @Override
  public void finish() {
    speakers.requireOwnersWereHeard();
  }
}
