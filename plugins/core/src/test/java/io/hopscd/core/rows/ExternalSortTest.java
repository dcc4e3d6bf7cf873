package io.hopscd.core.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSortTest {
  private static final Comparator<Object[]> BY_FIRST = Comparator.comparing(row -> (Long) row[0]);

  @ParameterizedTest
  @CsvSource({
    "0, 5, 999999",
    "5, 5, 999999",
    "1000, 1, 999999",
    "3000, 70, 999999",
    "3000, 9999, 999999",
    "300, 9999, 1",
    "3000, 9999, 500"
  })
  void agreesWithAStableSortInMemory(int count, int held, long bytes) {
    Random random = new Random(count);
    List<Object[]> rows = new ArrayList<>();
    try (ExternalSort sort = new ExternalSort(BY_FIRST, new Budget(held, bytes))) {
      for (long i = 0; i < count; i++) {
        // The first half is sorted already.
        rows.add(new Object[] {i < count / 2 ? i / 20 : random.nextLong(50), i});
        sort.add(rows.get((int) i).clone());
      }
      rows.sort(BY_FIRST);
      assertThat(Stream.generate(sort.sorted()::next).takeWhile(Objects::nonNull))
          .containsExactlyElementsOf(rows);
    }
  }
}
