package io.hopscd.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextOrderTest {
  private static final int[] LETTERS = {
    'A', 'a', 0xE9, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x1F600, 0x1F601
  };

  @Test
  void codePointOrderIsTheOrderOfUtf8Bytes() {
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      String left = word(random);
      String right = word(random);
      int byBytes =
          Arrays.compareUnsigned(
              left.getBytes(StandardCharsets.UTF_8), right.getBytes(StandardCharsets.UTF_8));
      assertThat(Integer.signum(TextOrder.CODE_POINT.compare(left, right)))
          .isEqualTo(Integer.signum(byBytes));
    }
  }

  @Test
  void hopsOrderPutsEmojiEarlier() {
    assertThat(TextOrder.UTF_16.compare("😀", "Ａ")).isNegative();
  }

  private static String word(Random random) {
    int[] letters =
        random.ints(random.nextInt(4), 0, LETTERS.length).map(i -> LETTERS[i]).toArray();
    return new String(letters, 0, letters.length);
  }
}
