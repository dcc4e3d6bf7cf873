package io.hopscd.core.version;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.core.value.ValueType;
import org.jspecify.annotations.Nullable;

/** How a table spells true and false. */
public enum FlagStyle {
  BOOLEAN,
  Y_N,
  ONE_ZERO,
  /** As text, the way that dbt writes it. */
  TRUE_FALSE;

  public ValueType type() {
    return switch (this) {
      case BOOLEAN -> ValueType.BOOLEAN;
      case Y_N -> ValueType.of(Kind.TEXT, 1);
      case TRUE_FALSE -> ValueType.of(Kind.TEXT, 5);
      case ONE_ZERO -> ValueType.of(Kind.INTEGER, 16);
    };
  }

  /** A boolean needs no spelling of its own: text columns store it as Y or N, numbers as 1 or 0. */
  public @Nullable Object spell(boolean value, Field column) {
    return column.conform(
        switch (this) {
          case BOOLEAN, Y_N -> value;
          case ONE_ZERO -> type().conform(value);
          case TRUE_FALSE -> value ? "True" : "False";
        });
  }
}
