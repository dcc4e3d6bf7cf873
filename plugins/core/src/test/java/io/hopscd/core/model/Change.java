package io.hopscd.core.model;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * What a source said about a key at a time. All rows of a snapshot share its time, and a change
 * without a key only says that there was a snapshot, or an input.
 *
 * @param values by attribute; one that is not in the map was not sent
 */
public record Change(
    String source,
    String key,
    LocalDateTime time,
    long sequence,
    boolean delete,
    Map<String, String> values) {

  public static Change nothing(String source, LocalDateTime time) {
    return new Change(source, null, time, 0, false, Map.of());
  }

  /** What a correction has in common with the change that it replaces. */
  public List<Object> identity() {
    return Arrays.asList(source, key, time, sequence);
  }

  /** The attributes that a source may deliver. */
  public static List<String> attributes(Definition definition, String source) {
    return definition.attributes().stream()
        .filter(attribute -> attribute.sources().isEmpty() || attribute.sources().contains(source))
        .map(Attribute::name)
        .toList();
  }
}
