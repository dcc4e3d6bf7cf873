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
  private final SourcePrecedence precedence;
  private final LateChanges lateChanges;
  private final @Nullable Object[] state;
  private final @Nullable Object[] @Nullable [] setters;

  /** {@code sources} has every source known to feed the stream, whether it owns a field or not. */
  public CarryForward(
      Layout layout,
      List<RepeatRule> rules,
      List<String> sources,
      Ties ties,
      DownstreamSettings downstream) {
    this.layout = layout;
    this.ties = ties;
    ends = downstream.ends();
    // Rules that look back go last, so that they see fields as the other rules filled them.
    List<RepeatRule> ordered = new ArrayList<>(rules);
    ordered.sort(
        Comparator.comparing((RepeatRule rule) -> rule.mode().looksBack())
            .thenComparing(rule -> rule.target() == rule.field()));
    this.rules = ordered.toArray(RepeatRule[]::new);
    precedence = new SourcePrecedence(layout, ordered, sources);
    lateChanges = new LateChanges(layout, rules, sources, ties, downstream);
    state = new Object[rules.size()];
    setters = new Object[rules.size()][];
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
        Arrays.fill(setters, row);
        takeValues();
        filled.add(fill(row, false, filled.isEmpty()));
      } else {
        to = ties.endOfInstant(rows, from);
        List<List<@Nullable Object[]>> bySource = ties.bySource(rows.subList(from, to));
        precedence.choose(bySource, setters);
        takeValues();
        for (List<@Nullable Object[]> changes : bySource) {
          filled.add(fill(changes.get(changes.size() - 1), true, filled.isEmpty()));
        }
      }
    }
    return filled;
  }

  private void takeValues() {
    for (int r = 0; r < rules.length; r++) {
      if (setters[r] != null && !rules[r].mode().looksBack()) {
        state[r] = setters[r][rules[r].field()];
      }
    }
  }

  private @Nullable Object[] fill(@Nullable Object[] row, boolean isChange, boolean isFirst) {
    for (int r = 0; r < rules.length; r++) {
      RepeatRule rule = rules[r];
      if (isFirst && rule.mode() == RepeatMode.PREVIOUS_OUTPUT) {
        state[r] = row[rule.field()];
      }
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
    precedence.requireOwnersWereSeen();
  }
}
