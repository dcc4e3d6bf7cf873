package io.hopscd.hop.metadata;

import io.hopscd.timeline.HistoryException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.json.HopJson;
import org.apache.hop.core.vfs.HopVfs;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.metadata.serializer.json.JsonMetadataParser;
import org.apache.hop.metadata.serializer.json.JsonMetadataSerializer;
import org.apache.hop.metadata.serializer.multi.MultiMetadataProvider;
import org.jspecify.annotations.Nullable;

/**
 * Hop skips a key of a metadata file that it does not know, so a setting that was misspelt by hand
 * would quietly get its default. This finds the keys that were lost in loading.
 */
final class UnknownSettings {
  private static final String FREE_TEXT = "description";

  private UnknownSettings() {}

  static void refuse(IHopMetadataProvider metadata, String name, ScdDimension loaded)
      throws HopException {
    String file = file(metadata, name);
    if (file == null) {
      return;
    }
    try (InputStream text = HopVfs.getInputStream(file)) {
      compare(
          name,
          HopJson.newMapper().readValue(text, Map.class),
          new JsonMetadataParser<>(ScdDimension.class, metadata).getJsonObject(loaded));
    } catch (IOException e) {
      throw new HopException(e);
    }
  }

  /** Null where the definition has no file, as on a server that was sent it. */
  private static @Nullable String file(IHopMetadataProvider metadata, String name)
      throws HopException {
    String file = null;
    if (metadata instanceof MultiMetadataProvider projects) {
      // As in Hop, a project's definition hides that of its parent, which is listed before it.
      for (IHopMetadataProvider project : projects.getProviders()) {
        if (project.getSerializer(ScdDimension.class).exists(name)) {
          file = file(project, name);
        }
      }
    } else if (metadata.getSerializer(ScdDimension.class)
        instanceof JsonMetadataSerializer<ScdDimension> folder) {
      file = folder.calculateFilename(name);
    }
    return file;
  }

  private static void compare(String name, @Nullable Object written, @Nullable Object loaded) {
    if (written instanceof Map<?, ?> given && loaded instanceof Map<?, ?> known) {
      for (Object key : given.keySet()) {
        if (!known.containsKey(key) && !FREE_TEXT.equals(key)) {
          throw new HistoryException(
              "The file of SCD dimension '%s' has the unknown setting '%s'. Correct or remove it. The settings in that place are: %s."
                  .formatted(
                      name,
                      key,
                      known.keySet().stream()
                          .map(String::valueOf)
                          .sorted()
                          .collect(Collectors.joining(", "))));
        }
      }
      given.forEach((key, value) -> compare(name, value, known.get(key)));
    } else if (written instanceof List<?> given && loaded instanceof List<?> known) {
      for (int i = 0; i < Math.min(given.size(), known.size()); i++) {
        compare(name, given.get(i), known.get(i));
      }
    }
  }
}
