package io.hopscd.core.value;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The values that order changes at one instant. They are kept as text, whatever their field's type,
 * and compare as numbers where both are numbers.
 */
public final class Sequences {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private Sequences() {}

  public static @Nullable String of(@Nullable Object value) {
    if (value instanceof byte[]) {
      return Values.text(value);
    }
    return value == null ? null : Conversions.toText(value);
  }

  public static int compare(@Nullable String left, @Nullable String right) {
    if (left != null && right != null && isNumber(left) && isNumber(right)) {
      return new BigDecimal(left).compareTo(new BigDecimal(right));
    }
    return Values.compare(left, right, TextOrder.CODE_POINT);
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }
}
