package io.hopscd.core.value;

/** The grains that a user can choose for validity ranges. */
public enum Unit {
  MICROSECOND,
  MILLISECOND,
  SECOND,
  DAY;

  public Grain grain() {
    return switch (this) {
      case MICROSECOND -> Grain.MICROSECOND;
      case MILLISECOND -> Grain.MILLISECOND;
      case SECOND -> Grain.SECOND;
      case DAY -> Grain.DAY;
    };
  }
}
