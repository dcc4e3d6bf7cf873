package io.hopscd.core.definition;

import java.util.Map;
import java.util.Set;

/** The settings of a source of Debezium's flattened events. */
final class Debezium {
  private static final String TIME_FIELD = "__source_ts_ms";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "timeField", TIME_FIELD,
          "sequenceField", "__lsn",
          "sequenceDecides", "true",
          "deleteField", "__op",
          "deleteCodes", "d",
          "truncateCodes", "t",
          "notSent", "MARKER",
          "notSentMarker", "__debezium_unavailable_value");

  /** What an editor saves for a setting that nobody has touched. */
  private static final Set<String> UNSET = Set.of("false", "NEVER", "AS_TYPED");

  private Debezium() {}

  static Settings fill(Settings given) {
    Settings filled = given.withDefaults(SETTINGS, UNSET);
    return filled.text("timeField").equals(TIME_FIELD)
        ? filled.withDefaults(Map.of("timeFormat", "EPOCH_MILLISECONDS"), UNSET)
        : filled;
  }
}
