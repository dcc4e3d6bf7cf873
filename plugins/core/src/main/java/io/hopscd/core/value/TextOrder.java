package io.hopscd.core.value;

/** The two orders of text that do not depend on a language. */
public enum TextOrder {
  /** A database's binary collation. */
  CODE_POINT,
  /** Hop's Sort rows. It differs only in where characters past U+FFFF go. */
  UTF_16;

  public int compare(String left, String right) {
    int byUnits = left.compareTo(right);
    if (byUnits == 0 || this == UTF_16) {
      return byUnits;
    }
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        boolean aIsHigher = Character.isSurrogate(a);
        if (aIsHigher == Character.isSurrogate(b)) {
          break;
        }
        return aIsHigher ? 1 : -1;
      }
    }
    return byUnits;
  }
}
