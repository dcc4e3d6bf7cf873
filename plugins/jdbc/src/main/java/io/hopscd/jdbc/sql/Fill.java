package io.hopscd.jdbc.sql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the database puts into a column that an insert leaves out. */
public enum Fill {
  NULL,
  CONSTANT,
  /** An identity, a sequence's value, the clock or any other expression. */
  GENERATED;

  private static final Pattern LITERAL_PARTS =
      Pattern.compile(
          String.join(
              "|",
              "(?:\\b(?:[nexb]|u&|_\\w+|date|time(?:stamp)?(?: with time zone)?|uuid|json) ?)?'[^']*'",
              "(?:::|\\bas )[\\w .\"]+(?:\\([\\d, ]+\\)[\\w ]*)?(?:\\[])?",
              "\\b(?:cast|true|false|0x\\p{XDigit}+|\\d+(?:\\.\\d*)?(?:e[-+]?\\d+)?)\\b",
              "[-+*/|.()\\s]"),
          Pattern.CASE_INSENSITIVE);

  /** Judges a default by its SQL, as catalogs give it. */
  public static Fill of(@Nullable String expression) {
    if (expression == null || expression.matches("(?is)[\\s(]*null\\b(::.*|[\\s)]*)")) {
      return NULL;
    }
    return LITERAL_PARTS.matcher(expression).replaceAll("").isEmpty() ? CONSTANT : GENERATED;
  }
}
