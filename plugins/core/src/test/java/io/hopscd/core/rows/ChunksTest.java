package io.hopscd.core.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChunksTest {
  @Test
  void growingChunksDoubleUpToTheBudgetAndKeepToItsBytes() {
    List<Integer> sizes = new ArrayList<>();
    Chunks<Integer> chunks = Chunks.growing(new Budget(20, 100), full -> sizes.add(full.size()));
    for (int i = 0; i < 75; i++) {
      chunks.add(i, 1, i == 72 ? 100 : 1);
    }
    chunks.flush();
    assertThat(sizes).containsExactly(2, 4, 8, 16, 20, 20, 3, 2);
  }
}
