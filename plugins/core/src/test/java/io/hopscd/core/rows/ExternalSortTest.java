package io.hopscd.core.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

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

  /** Pools of first columns, in which abbreviations tie, overflow or cannot be used at all. */
  private static final List<List<Object>> POOLS =
      List.of(
          List.of(Long.MIN_VALUE, -256L, -1L, 0L, 255L, 1L << 40, Long.MAX_VALUE),
          List.of(3L, 4L, new BigDecimal("3.5"), new BigDecimal("4.0"), -0.5),
          List.of(
              "",
              "\0",
              "a",
              "b",
              "abcdefgh",
              "abcdefghi",
              "\u00fe",
              "\u00ff",
              "\u0100",
              "\uffff",
              "\ud83d\ude00"));

  @ParameterizedTest
  @EnumSource(TextOrder.class)
  void abbreviationsNeverChangeTheOrder(TextOrder order) {
    int[] columns = {0, 1};
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<Object> pool = POOLS.get(seed % POOLS.size());
      List<Object[]> rows = new ArrayList<>();
      try (ExternalSort sort =
          new ExternalSort(columns, order, new Budget(1 + random.nextInt(120), 1 << 16))) {
        for (long i = 0; i < 200; i++) {
          Object first = pool.get(random.nextInt(Math.min(pool.size(), 2 + (int) i / 10)));
          if (first instanceof String text) {
            // What all texts share gets shorter once runs have been written.
            first =
                (i < seed ? "customer " : "cust") + text + pool.get(random.nextInt(pool.size()));
          }
          rows.add(new Object[] {random.nextInt(20) == 0 ? null : first, random.nextLong(3), i});
          sort.add(rows.get((int) i).clone());
        }
        rows.sort((left, right) -> Values.compare(left, right, columns, order));
        assertThat(Stream.generate(sort.sorted()::next).takeWhile(Objects::nonNull))
            .as("seed %d", seed)
            .containsExactlyElementsOf(rows);
      }
    }
  }
}
