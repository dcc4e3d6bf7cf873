package io.hopscd.core.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Edit;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thing that an audit found. {@code fault} is false for what a sound history may have. */
public record Finding(
    Check check,
    boolean fault,
    String key,
    @Nullable Time start,
    @Nullable Object surrogateKey,
    String detail) {

  /** What was found. */
  public enum Check {
    NO_KEY,
    NO_START,
    /** The first version does not start at the low date. */
    WRONG_START,
    INVERTED_RANGE,
    OVERLAP,
    SEVERAL_OPEN_ROWS,
    GAP,
    WRONG_FLAG,
    WRONG_VERSION,
    ADJACENT_DUPLICATE,
    NO_SURROGATE_KEY,
    REPEATED_SURROGATE_KEY,
    /** The journal calls for other values. */
    EDITED_ROW,
    /** The journal calls for a row that is not there. */
    MISSING_ROW,
    /** The journal calls for no such row. */
    STRAY_ROW,
    /** An adoption set the row right. */
    MENDED,
    /** A member that facts or followers have pointed at has no version for their date. */
    PLACEHOLDER,
    /** Facts point at another row than their date calls for. */
    WRONG_FACTS
  }

  public static Finding at(
      Layout layout, @Nullable Object[] row, Check check, boolean fault, String detail) {
    return new Finding(
        check,
        fault,
        Values.showKey(layout.key(row)),
        layout.time(row, Role.START),
        layout.get(row, Role.SURROGATE_KEY),
        detail);
  }

  /** The finding that a row needs this edit to match the journal. */
  public static Finding of(Layout layout, Edit edit) {
    @Nullable Object[] before = edit.before();
    if (before == null) {
      @Nullable Object[] missing = edit.after().clone();
      layout.set(missing, Role.SURROGATE_KEY, null);
      return at(
          layout,
          missing,
          Check.MISSING_ROW,
          true,
          "The journal has this version, and the table does not.");
    }
    if (edit.action() == Edit.Action.RETIRED) {
      return at(
          layout,
          before,
          Check.STRAY_ROW,
          true,
          "The table has this version, and the journal does not.");
    }
    return at(
        layout,
        before,
        Check.EDITED_ROW,
        true,
        differences(layout, edit, "%s is %s, but should be %s"));
  }

  static Finding placeholder(Layout layout, @Nullable Object[] row) {
    Time since = layout.time(row, Role.INFERRED_AT);
    boolean waits =
        !layout.has(Role.CURRENT)
            || Boolean.TRUE.equals(ValueType.BOOLEAN.conform(layout.get(row, Role.CURRENT)));
    return new Finding(
        Check.PLACEHOLDER,
        false,
        Values.showKey(layout.key(row)),
        null,
        layout.get(row, Role.SURROGATE_KEY),
        (waits ? "It waits for its member" : "It stands for dates that no version covers")
            + (since == null
                ? "."
                : ", since " + Values.show(since) + ": " + waited(layout, since) + "."));
  }

  /** How long ago a placeholder was made, in words. */
  public static String waited(Layout layout, Time since) {
    Duration waited =
        Duration.ofSeconds(
            Math.max(
                0,
                layout.field(Role.INFERRED_AT).type().conformTime(Times.now()).seconds()
                    - since.seconds()));
    return waited.toDays() > 1
        ? waited.toDays() + " days"
        : waited.toHours() > 1 ? waited.toHours() + " hours" : waited.toMinutes() + " minutes";
  }

  public static Finding mended(Layout layout, Edit edit) {
    return at(
        layout,
        edit.after(),
        Check.MENDED,
        false,
        differences(layout, edit, "%s was %s, and becomes %s"));
  }

  private static String differences(Layout layout, Edit edit, String wording) {
    @Nullable Object[] before = requireNonNull(edit.before());
    return Arrays.stream(changedPlaces(layout, edit))
        .mapToObj(
            place ->
                wording.formatted(
                    layout.fields().get(place).name(),
                    Values.show(before[place]),
                    Values.show(edit.after()[place])))
        .collect(joining("; ", "", "."));
  }

  /** Where an update differs from the stored row, its stamp aside. */
  public static int[] changedPlaces(Layout layout, Edit edit) {
    @Nullable Object[] before = requireNonNull(edit.before());
    return IntStream.range(0, layout.size())
        .filter(
            place ->
                place != layout.place(Role.UPDATED_AT)
                    && !Values.same(before[place], edit.after()[place]))
        .toArray();
  }

  public String describe() {
    return "%s at key %s%s: %s"
        .formatted(check, key, start == null ? "" : ", from " + Values.show(start), detail);
  }
}
