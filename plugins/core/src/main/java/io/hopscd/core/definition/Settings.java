package io.hopscd.core.definition;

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

  /** A value that comes from data, in which nothing is a variable. */
  public record Verbatim(String text) {}

  public Settings(Map<?, ?> values, UnaryOperator<String> variables) {
    this.values = values;
    this.variables = variables;
  }

  /** The fallback is for a setting that is absent. One that was cleared is empty. */
  public String text(String name, String fallback) {
    Object value = values.get(name);
    if (value instanceof Verbatim verbatim) {
      return verbatim.text();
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

  public Settings group(String name) {
    return new Settings(values.get(name) instanceof Map<?, ?> map ? map : Map.of(), variables);
  }

  List<Settings> list(String name) {
    List<?> items = values.get(name) instanceof List<?> list ? list : List.of();
    return items.stream().map(item -> new Settings((Map<?, ?>) item, variables)).toList();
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
