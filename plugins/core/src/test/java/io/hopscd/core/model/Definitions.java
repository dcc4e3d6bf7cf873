package io.hopscd.it.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Settings;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.it.rig.TestHop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Map;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.metadata.serializer.json.JsonMetadataParser;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.TransformMeta;

/** Definitions as their files have them, and the two ways in which such a file is read. */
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
    return Definition.read(new Settings(json, text -> text), ZoneId.systemDefault());
  }

  public static Definition read(ScdDimension dimension) {
    return dimension.definition(
        new Context(
            new PipelineMeta(),
            new TransformMeta(),
            new Variables(),
            new MemoryMetadataProvider()));
  }

  public static ScdDimension readByHop(Map<String, Object> json) {
    TestHop.start();
    try (JsonParser parser = JSON.createParser(JSON.writeValueAsString(json))) {
      parser.nextToken();
      return new JsonMetadataParser<>(ScdDimension.class, new MemoryMetadataProvider())
          .loadJsonObject(ScdDimension.class, parser);
    } catch (IOException | HopException e) {
      throw new IllegalStateException(e);
    }
  }
}
