package io.hopscd.core.join;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.rows.Budget;
import io.hopscd.core.rows.ExternalSort;
import io.hopscd.core.rows.RowFile;
import io.hopscd.core.rows.RowSource;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins where the versions do not fit in memory. The facts wait in a file while their keys are
 * sorted and merged with the versions. The matches are then sorted back into the facts' order.
 */
final class DiskJoin implements AutoCloseable {
  private final VersionShape shape;
  private final int keys;
  private final ExternalSort versions;
  private final RowFile facts = new RowFile();

  /** A key, a key date and the number of the fact. */
  private final ExternalSort questions;

  /** The number of a fact, and the values of its match. */
  private final ExternalSort answers;

  private long count;

  DiskJoin(VersionShape shape, Budget budget) {
    this.shape = shape;
    int[] places = shape.compactKeys();
    keys = places.length;
    Comparator<@Nullable Object[]> byKey =
        (left, right) -> Values.compare(left, right, places, TextOrder.UTF_16);
    versions = new ExternalSort(byKey, budget);
    questions = new ExternalSort(byKey, budget);
    answers = new ExternalSort(Comparator.comparingLong(DiskJoin::number), budget);
  }

  private static long number(@Nullable Object[] answer) {
    return (Long) requireNonNull(answer[0]);
  }

  void addVersion(@Nullable Object[] version) {
    versions.add(version);
  }

  /** A fact without a time asks for no match. */
  void addFact(@Nullable Object[] fact, @Nullable Object[] key, @Nullable Time time) {
    facts.write(fact);
    if (time != null) {
      @Nullable Object[] question = Arrays.copyOf(key, keys + 2);
      question[keys] = time;
      question[keys + 1] = count;
      questions.add(question);
    }
    count++;
  }

  /** Hands over each fact, and whether it has the values of a match from {@code offset} on. */
  void finish(int offset, BiConsumer<@Nullable Object[], Boolean> taker) {
    answerQuestions();
    RowSource found = answers.sorted();
    RowSource waiting = facts.read(0, facts.mark());
    @Nullable Object[] answer = found.next();
    for (long i = 0; i < count; i++) {
      @Nullable Object[] fact = requireNonNull(waiting.next());
      if (answer != null && number(answer) == i) {
        System.arraycopy(answer, 1, fact, offset, answer.length - 1);
        taker.accept(fact, true);
        answer = found.next();
      } else {
        taker.accept(fact, false);
      }
    }
  }

  private void answerQuestions() {
    Lookup lookup = new SortedLookup(shape, versions.sorted(), TextOrder.UTF_16);
    RowSource asked = questions.sorted();
    for (@Nullable Object[] question = asked.next(); question != null; question = asked.next()) {
      @Nullable Object[] answer = new Object[1 + shape.values().length];
      if (lookup.fill(question, (Time) requireNonNull(question[keys]), answer, 1)) {
        answer[0] = question[keys + 1];
        answers.add(answer);
      }
    }
    lookup.finish();
  }

  @Override
  public void close() {
    try (versions;
        questions;
        answers) {
      facts.close();
    }
  }
}
