package io.hopscd.hop.metadata;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.search.BaseMetadataSearchableAnalyser;
import org.apache.hop.core.search.ISearchQuery;
import org.apache.hop.core.search.ISearchResult;
import org.apache.hop.core.search.ISearchable;
import org.apache.hop.core.search.ISearchableAnalyser;
import org.apache.hop.core.search.SearchableAnalyserPlugin;
import org.apache.hop.metadata.serializer.json.JsonMetadataParser;
import org.apache.hop.metadata.serializer.memory.MemoryMetadataProvider;
import org.jspecify.annotations.Nullable;

/** Lets Hop's search find a dimension by any text in it: its table, a column, a source. */
@SearchableAnalyserPlugin(id = "ScdDimensionSearch", name = "Search in SCD dimensions")
public class ScdDimensionSearch extends BaseMetadataSearchableAnalyser<ScdDimension>
    implements ISearchableAnalyser<ScdDimension> {
  @Override
  public Class<ScdDimension> getSearchableClass() {
    return ScdDimension.class;
  }

  @Override
  public List<ISearchResult> search(ISearchable<ScdDimension> dimension, ISearchQuery query) {
    List<ISearchResult> results = new ArrayList<>();
    String component = getMetadataComponent();
    try {
      forEachText(
          "",
          new JsonMetadataParser<>(ScdDimension.class, new MemoryMetadataProvider())
              .getJsonObject(dimension.getSearchableObject()),
          (path, text) -> matchProperty(dimension, results, query, path.strip(), text, component));
    } catch (HopException e) {
      throw new IllegalStateException(e);
    }
    return results;
  }

  private static void forEachText(
      String path, @Nullable Object part, BiConsumer<String, String> taker) {
    if (part instanceof Map<?, ?> settings) {
      settings.forEach((key, value) -> forEachText(path + " " + key, value, taker));
    } else if (part instanceof List<?> items) {
      items.forEach(item -> forEachText(path, item, taker));
    } else if (part instanceof String text && !text.isEmpty()) {
      taker.accept(path, text);
    }
  }
}
