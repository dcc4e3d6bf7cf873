package io.hopscd.core.definition;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.core.value.ValueType;
import io.hopscd.timeline.HistoryException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A definition as its JSON file has it: nested maps and lists. Every engine reads it through here.
 */
public final class Settings {
  private final Map<?, ?> values;
  private final UnaryOperator<String> variables;
  private final boolean strict;

  /** A value that comes from data, in which nothing is a variable. */
  public record Verbatim(String text) {}

  /** For settings that an editor has written, and may have given names of its own. */
  public Settings(Map<?, ?> values, UnaryOperator<String> variables) {
    this(values, variables, false);
  }

  private Settings(Map<?, ?> values, UnaryOperator<String> variables, boolean strict) {
    this.values = values;
    this.variables = variables;
    this.strict = strict;
  }

  /** For a file that people write, in which a name that means nothing is a mistake. */
  public static Settings strict(Map<?, ?> values, UnaryOperator<String> variables) {
    return new Settings(values, variables, true);
  }

  /** Takes the names that this group may have, with blanks between them. */
  Settings allowing(String names) {
    List<String> known = List.of(names.split(" "));
    for (Object name : values.keySet()) {
      if (strict && !known.contains(name)) {
        throw new HistoryException(
            "The definition has the setting '%s', where there are only %s. Correct its name."
                .formatted(name, String.join(", ", known)));
      }
    }
    return this;
  }

  /** The fallback is for a setting that is absent. One that was cleared is empty. */
  public String text(String name, String fallback) {
    Object value = values.get(name);
    if (value instanceof Verbatim verbatim) {
      return verbatim.text();
    }
    if (value instanceof Map || value instanceof List) {
      throw misshapen(name, "one value, such as \"a\" or \"a, b\"");
    }
    return value == null ? fallback : variables.apply(value.toString());
  }

  public String text(String name) {
    return text(name, "");
  }

  /** For a setting that cannot be empty. */
  String textOr(String name, String fallback) {
    String text = text(name);
    return text.isBlank() ? fallback : text;
  }

  List<String> commaList(String name) {
    return Arrays.stream(text(name).split(",", -1))
        .map(String::strip)
        .filter(s -> !s.isEmpty())
        .toList();
  }

  boolean flag(String name) {
    String text = text(name);
    return !text.isEmpty() && Boolean.TRUE.equals(ValueType.BOOLEAN.conform(text));
  }

  <E extends Enum<E>> E choice(String name, E fallback) {
    String text = textOr(name, fallback.name());
    E[] choices = fallback.getDeclaringClass().getEnumConstants();
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new HistoryException(
                    "The setting %s is '%s', but must be one of %s."
                        .formatted(name, text, Arrays.toString(choices))));
  }

  int percent(String name, int fallback) {
    String text = textOr(name, Integer.toString(fallback)).strip();
    if (!text.matches("\\d\\d?|100")) {
      throw misshapen(name, "a whole number from 0 to 100");
    }
    return Integer.parseInt(text);
  }

  public Settings group(String name) {
    return nested(name, requireNonNullElse(values.get(name), Map.of()));
  }

  List<Settings> list(String name) {
    if (requireNonNullElse(values.get(name), List.of()) instanceof List<?> items) {
      return items.stream().map(item -> nested(name, item)).toList();
    }
    throw misshapen(name, "a list in square brackets");
  }

  private Settings nested(String name, @Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return new Settings(map, variables, strict);
    }
    throw misshapen(name, "written with braces, as in {\"name\": \"a\"}");
  }

  private static HistoryException misshapen(String name, String shape) {
    return new HistoryException("The setting " + name + " must be " + shape + ".");
  }

  @Nullable ZoneId zone(String name) {
    String text = text(name).strip();
    try {
      return text.isEmpty() ? null : ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new HistoryException(
          "The setting %s is '%s', which is no time zone. Use one like UTC or Europe/Lisbon."
              .formatted(name, text),
          e);
    }
  }
}
