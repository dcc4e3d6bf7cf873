package io.hopscd.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.facts.FactLoader;
import io.hopscd.core.model.MemoryFacts.Fact;
import io.hopscd.core.model.Trial.Trait;
import io.hopscd.core.value.Grain;
import io.hopscd.core.version.Role;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Takes drawn steps on a chain of three dimensions and their facts, and checks all after each. */
public final class ModelledStar {
  private final Trial trial;
  private final Dice dice;
  private final RandomStar draws;
  private final List<ModelledDimension> chain = new ArrayList<>();
  private final Grain dates;
  private final MemoryFacts factTable;
  private final Map<Long, Fact> facts = new TreeMap<>();

  /** For each erased key that had rows, the surrogate key of the one that stayed. */
  private final Map<String, String> keylessRows = new HashMap<>();

  public ModelledStar(Trial trial, Dice dice) {
    this.trial = trial;
    this.dice = dice;
    draws = new RandomStar(dice);
    for (String name : RandomStar.NAMES) {
      Map<String, Object> json = draws.definition(chain.size());
      trial.describe(name + ": " + json);
      MemoryDimension table = new MemoryDimension(Definitions.read(json, ZoneOffset.UTC));
      table.chunkRows = dice.pick(2, 1000, 1000);
      if (!chain.isEmpty()) {
        table.follow(chain.get(chain.size() - 1).table);
      }
      boolean ranges = table.definition.isVersioned();
      trial.note(Trait.PARENT_WITHOUT_RANGES, !ranges && chain.size() < 2);
      trial.note(Trait.FOLLOWER_WITHOUT_RANGES, !ranges && !chain.isEmpty());
      chain.add(new ModelledDimension(name, table, trial));
    }
    dates = dice.pick(Grain.MICROSECOND, Grain.MICROSECOND, Grain.DAY);
    factTable = new MemoryFacts(dates, chain.stream().map(each -> each.table).toList());
    factTable.memory = dice.pick(3L, FactLoader.MEMBER_MEMORY);
  }

  public void takeAStep() {
    int level = dice.below(chain.size());
    ModelledDimension dimension = chain.get(level);
    List<Map<Long, String>> before =
        chain.stream().map(each -> factTable.keys(each.table)).toList();
    long lastOfChain = chain.get(2).table.lastLoad();
    int choice = dice.below(10);
    if (choice < 2) {
      loadFacts(dice.chance(3) ? List.copyOf(facts.values()) : draws.facts(dates));
    } else {
      if (choice < 6) {
        dimension.load(draws.load(level, dimension.definition.sources().get(0).snapshots()));
      } else {
        takeAStepBack(dimension);
      }
      requireNoNeedlessMove(before);
      trial.note(
          Trait.CHANGE_DOWN_THE_CHAIN, level == 0 && chain.get(2).table.lastLoad() > lastOfChain);
    }
    requireTheModel();
    requireKnown(dice.below(chain.size()));
  }

  private void loadFacts(List<Fact> load) {
    trial.begin("facts " + load);
    long corrections =
        load.stream().filter(fact -> !facts.getOrDefault(fact.id(), fact).equals(fact)).count();
    factTable.load(load);
    load.forEach(fact -> facts.put(fact.id(), fact));
    assertThat((long) factTable.takeRewrites())
        .as("facts replaced")
        .isLessThanOrEqualTo(corrections);
  }

  private void takeAStepBack(ModelledDimension dimension) {
    List<Map<String, String>> before = dimension.table.rows();
    dimension
        .takeAStepBack(dice)
        .ifPresent(
            key -> {
              List<Map<String, String>> left =
                  dimension.table.rows().stream()
                      .filter(
                          row ->
                              row.get("k") == null
                                  && HistoryCheck.isPlaceholder(row)
                                  && !before.contains(row))
                      .toList();
              assertThat(left)
                  .as("rows left of %s", key)
                  .hasSize(before.stream().anyMatch(row -> key.equals(row.get("k"))) ? 1 : 0);
              left.forEach(row -> keylessRows.put(key, row.get("sk")));
            });
  }

  private void requireNoNeedlessMove(List<Map<Long, String>> before) {
    int changed = 0;
    for (int level = 0; level < chain.size(); level++) {
      Map<Long, String> now = factTable.keys(chain.get(level).table);
      now.entrySet().removeAll(before.get(level).entrySet());
      changed += now.size();
    }
    assertThat(factTable.takeRewrites()).as("facts moved").isEqualTo(changed);
    trial.note(Trait.MOVED_FACTS, changed > 0);
  }

  private void requireTheModel() {
    StarModel model = new StarModel(chain, keylessRows.keySet(), LoadLog.NOW);
    List<Map<String, String>> names = chain.stream().map(this::namesOfRows).toList();
    for (int i = 0; i < chain.size(); i++) {
      int level = i;
      ModelledDimension dimension = chain.get(level);
      dimension.require(
          model.history(level),
          row ->
              replaceKeys(
                  row,
                  (column, key) ->
                      names
                          .get(column.endsWith("root_sk") ? 0 : level - 1)
                          .getOrDefault(key, "no row: " + key)));
      if (!keylessRows.isEmpty()) {
        requireNothingErased(dimension);
      }
      trial.note(
          Trait.FOLLOWER_OF_AN_ERASED_KEY,
          dimension.table.tables.allRows().stream()
              .map(row -> (String) row.get("held"))
              .anyMatch(keylessRows::containsKey));
      Map<Long, String> keys = factTable.keys(dimension.table);
      for (Fact fact : facts.values()) {
        String member = fact.members().get(level);
        String row = model.resolve(level, member, fact.date());
        assertThat(names.get(level).get(keys.get(fact.id()))).as("row of %s", fact).isEqualTo(row);
        trial.note(Trait.FACT_ON_A_PLACEHOLDER, row.equals(StarModel.placeholder(member)));
        trial.note(Trait.FACT_OF_AN_ERASED_KEY, keylessRows.containsKey(member));
        trial.note(
            Trait.FACT_ON_A_MARKER,
            dimension.definition.isVersioned()
                && model
                    .version(level, member, fact.date())
                    .filter(
                        version -> HistoryCheck.isSet(dimension.definition, version, Role.DELETED))
                    .isPresent());
      }
    }
  }

  /** By surrogate key. Retired rows have none, since nothing may point at them. */
  private Map<String, String> namesOfRows(ModelledDimension dimension) {
    Map<String, String> names = new HashMap<>();
    List<Map<String, String>> rows = dimension.table.rows();
    HistoryCheck.live(dimension.definition, rows)
        .forEach(row -> names.put(row.get("sk"), StarModel.name(row)));
    for (Map<String, String> row : rows) {
      if (HistoryCheck.isPlaceholder(row)) {
        names.put(row.get("sk"), StarModel.placeholder(row.get("k")));
      } else if (row.get("k") == null) {
        names.put(row.get("sk"), StarModel.UNKNOWN);
      }
    }
    keylessRows.forEach(
        (key, row) -> {
          if (dimension.log.isErased(key)) {
            names.replace(row, StarModel.keylessRow(key));
          }
        });
    return names;
  }

  private static Map<String, String> replaceKeys(
      Map<String, String> row, BinaryOperator<String> replacement) {
    Map<String, String> replaced = new TreeMap<>(row);
    replaced.replaceAll(
        (column, value) ->
            column.endsWith("_sk") && value != null ? replacement.apply(column, value) : value);
    return replaced;
  }

  /** Only the column in which a follower's own source names an erased key may still have it. */
  private void requireNothingErased(ModelledDimension dimension) {
    Stream<String> values =
        Stream.of(
                dimension.table.rows(),
                dimension.table.journal(),
                List.of(dimension.table.tables.facts))
            .flatMap(List::stream)
            .flatMap(row -> row.entrySet().stream())
            .filter(cell -> !cell.getKey().equals("held") && cell.getValue() != null)
            .map(Map.Entry::getValue);
    assertThat(
            values.filter(
                value ->
                    chain.stream().anyMatch(each -> each.log.isErased(value.split(":", -1)[0]))))
        .as("values of erased keys")
        .isEmpty();
  }

  private void requireKnown(int level) {
    List<Integer> steps = chain.get(level).loggedSteps();
    if (!steps.isEmpty()) {
      int step = dice.among(steps);
      List<ModelledDimension> read = chain.subList(0, level + 1);
      chain
          .get(level)
          .requireKnown(
              step,
              read.stream().allMatch(each -> each.log.reaches(step)),
              () ->
                  new StarModel(read, keylessRows.keySet(), step)
                      .history(level).stream()
                          .map(row -> replaceKeys(row, (column, key) -> null))
                          .toList());
    }
  }
}
