package io.hopscd.core.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowQueueTest {
  @Test
  void keepsTheOrderWhileItIsFilledAndEmptied() {
    Random random = new Random(1);
    Deque<Object[]> model = new ArrayDeque<>();
    try (RowQueue queue = new RowQueue()) {
      for (long i = 0; i < 20_000; i++) {
        if (random.nextInt(10) < (i / 2000 % 2 == 0 ? 7 : 2)) {
          model.add(new Object[] {i, "x".repeat(random.nextInt(200))});
          queue.add(model.getLast());
        } else {
          assertThat(queue.poll()).isEqualTo(model.poll());
        }
      }
    }
  }

  @Test
  void keepsEveryKindOfValueExact() {
    Object[] row = {
      null,
      "",
      "é",
      "😀\ud800".repeat(20_000),
      Long.MIN_VALUE,
      -0.0,
      new BigDecimal("1.50"),
      new BigDecimal("9".repeat(19)),
      true,
      new byte[] {0, -1},
      new Date(-1),
      Times.parse("1969-12-31 23:59:59.000000001"),
      Times.parse("1582-10-10")
    };
    try (RowQueue queue = new RowQueue()) {
      queue.add(row);
      Object[] read = queue.poll();
      assertThat(read).isEqualTo(row);
      assertThat(Times.format((Time) read[read.length - 1])).isEqualTo("1582-10-10 00:00:00");
    }
  }
}
