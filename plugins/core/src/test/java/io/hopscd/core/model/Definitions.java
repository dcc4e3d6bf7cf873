package io.hopscd.core.model;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Map;

/** Definitions as their files have them. */
public final class Definitions {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(
              JsonParser.Feature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonParser.Feature.ALLOW_SINGLE_QUOTES);

  private Definitions() {}

  /**
   * The key k, the time field ts and the attribute v, unless the settings, in loose JSON, differ.
   */
  public static Map<String, Object> with(String settings) {
    Map<String, Object> json =
        parse("{keys:[{name:'k'}], timeField:'ts', attributes:[{name:'v'}]}");
    json.putAll(parse("{" + settings + "}"));
    return json;
  }

  public static Map<String, Object> parse(String json) {
    try {
      return JSON.readValue(json, new TypeReference<>() {});
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Definition read(Map<String, Object> json) {
    return read(json, ZoneId.systemDefault());
  }

  public static Definition read(Map<String, Object> json, ZoneId engineZone) {
    return Definition.read(new Settings(json, text -> text), engineZone);
  }
}
