package io.hopscd.core.value;

/** The type that holds the values of two others. */
public final class Widening {
  private Widening() {}

  /** Both types must be of kinds that {@link Kind#matches match}. */
  public static ValueType of(ValueType left, ValueType right) {
    if (left.equals(right)) {
      return left.withRule(ColumnRule.NONE);
    }
    if (left.kind() == Kind.TIME) {
      Grain finer = left.grain().nanos() < right.grain().nanos() ? left.grain() : right.grain();
      return ValueType.time(finer, left.zoned() || right.zoned()).inZone(left.zone());
    }
    if (!left.kind().isNumber()) {
      return ValueType.TEXT;
    }
    if (left.kind() == right.kind() && left.kind() != Kind.DECIMAL) {
      return ValueType.of(left.kind(), 64);
    }
    if (left.kind() != right.kind() || left.size() == 0 || right.size() == 0) {
      return ValueType.decimal(0, 0);
    }
    int scale = Math.max(left.scale(), right.scale());
    return ValueType.decimal(
        Math.max(left.size() - left.scale(), right.size() - right.scale()) + scale, scale);
  }
}
