package io.hopscd.hop.gui.viewer;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of a long history. Pages are counted back from the latest, which is 0. */
public record Page(KeyView history, int number) {
  public static final int INSTANTS = 100;

  static Page holding(KeyView history, Time time) {
    int place = Collections.binarySearch(history.instants(), time, Times::compare);
    int later = history.instants().size() - 1 - (place < 0 ? -place - 1 : place);
    return new Page(history, Math.max(0, later) / INSTANTS);
  }

  public int count() {
    return Math.max(1, (history.instants().size() + INSTANTS - 1) / INSTANTS);
  }

  boolean hasEarlier() {
    return number + 1 < count();
  }

  boolean hasLater() {
    return number > 0;
  }

  Page turn(int back) {
    return new Page(history, number + back);
  }

  List<Time> instants() {
    int end = history.instants().size() - number * INSTANTS;
    return history.instants().subList(Math.max(0, end - INSTANTS), end);
  }

  /** Whether any of the range, with null for no bound, is on this page or leads into it. */
  boolean shows(@Nullable Time start, @Nullable Time end) {
    List<Time> times = instants();
    return times.isEmpty()
        || ((end == null || !Times.before(end, times.get(0)))
            && (start == null || !Times.before(times.get(times.size() - 1), start)));
  }
}
