package io.hopscd.core.model;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.ScdType;
import io.hopscd.core.definition.Source;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The rows that a chain of dimensions must have after a step. A follower's parent is looked up anew
 * for each unit of time, and then counts as one more source. In place of a surrogate key stands the
 * {@link #name} of its row.
 */
final class StarModel {
  static final String UNKNOWN = "the unknown row";
  private static final String PARENT = "parent";
  private static final List<Source> SOURCES =
      Definitions.read(Definitions.with("sources:[{name:'A'},{name:'" + PARENT + "'}]")).sources();

  private final List<ModelledDimension> chain;
  private final Set<String> keysWithKeylessRows;
  private final List<Model> models = new ArrayList<>();
  private final List<List<Map<String, String>>> histories = new ArrayList<>();

  StarModel(List<ModelledDimension> chain, Set<String> keysWithKeylessRows, int step) {
    this.chain = chain;
    this.keysWithKeylessRows = keysWithKeylessRows;
    for (int level = 0; level < chain.size(); level++) {
      Model own = chain.get(level).log.modelAfter(step);
      models.add(own);
      histories.add(level == 0 ? own.history() : follow(level, own));
    }
  }

  List<Map<String, String>> history(int level) {
    return histories.get(level);
  }

  private List<Map<String, String>> follow(int level, Model own) {
    Definition definition = chain.get(level).definition;
    Model whole = new Model(withParentAsSource(definition));
    for (String key : own.keys()) {
      List<Change> changes = own.changesOf(key);
      whole.load(changes);
      Map<String, String> last = null;
      for (LocalDateTime unit : RandomStar.TIMES.stream().map(own::truncate).distinct().toList()) {
        List<Change> past = own.upTo(changes, unit);
        if (definition.isVersioned()
            ? own.isAlive(past)
            : past.stream().anyMatch(change -> !change.delete())) {
          String held = own.state(definition.attributes().get(1), past);
          Map<String, String> taken = taken(level, held, unit.plus(1, own.unit()).minusNanos(1000));
          if (!taken.equals(last)) {
            whole.load(List.of(new Change(PARENT, key, unit, 0, false, taken)));
          }
          last = taken;
        }
      }
    }
    return whole.history();
  }

  private static Definition withParentAsSource(Definition follower) {
    List<Attribute> attributes =
        follower.attributes().stream()
            .map(
                each ->
                    new Attribute(
                        each.name(),
                        null,
                        each.type(),
                        each.comparison(),
                        List.of(each.parent() == null ? "A" : PARENT),
                        false,
                        each.currentColumn(),
                        each.previousColumn(),
                        null))
            .toList();

    return new Definition(
        follower.keys(),
        attributes,
        SOURCES,
        follower.conventions(),
        follower.returningValue(),
        follower.zone());
  }

  private Map<String, String> taken(int level, String held, LocalDateTime time) {
    String row = resolve(level - 1, held, time);
    boolean hasUnknownRow = !chain.get(level - 1).definition.conventions().unknownKey().isEmpty();
    Map<String, String> version = new HashMap<>(version(level - 1, held, time).orElse(Map.of()));
    version.put("sk", row.equals(UNKNOWN) && !hasUnknownRow ? null : row);
    Map<String, String> taken = new HashMap<>();
    for (Attribute attribute : chain.get(level).definition.attributes()) {
      String value = attribute.parent() == null ? null : version.get(attribute.parent().column());
      // Type 0 waits for the parent's first value that is not NULL.
      if (attribute.parent() != null && (value != null || attribute.type() != ScdType.TYPE_0)) {
        taken.put(attribute.name(), value);
      }
    }
    return taken;
  }

  /** The name of the row that a member resolves to at a time. */
  String resolve(int level, String key, LocalDateTime time) {
    if (key == null || chain.get(level).log.isErased(key)) {
      return key != null && keysWithKeylessRows.contains(key) ? keylessRow(key) : UNKNOWN;
    }
    return version(level, key, time).map(StarModel::name).orElse(placeholder(key));
  }

  Optional<Map<String, String>> version(int level, String key, LocalDateTime time) {
    String unit = Notation.text(models.get(level).truncate(time));
    int leastDistance = chain.get(level).definition.conventions().inclusive() ? 0 : 1;
    return history(level).stream()
        .filter(row -> row.get("k").equals(key))
        .filter(row -> row.get("from_ts") == null || row.get("from_ts").compareTo(unit) <= 0)
        .filter(
            row -> row.get("to_ts") == null || row.get("to_ts").compareTo(unit) >= leastDistance)
        .findAny();
  }

  static String name(Map<String, String> version) {
    return version.get("k") + " from " + version.get("from_ts");
  }

  static String placeholder(String key) {
    return "the placeholder of " + key;
  }

  static String keylessRow(String key) {
    return "what is left of " + key;
  }
}
