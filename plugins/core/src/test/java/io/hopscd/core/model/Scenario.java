package io.hopscd.core.model;

import io.hopscd.core.definition.Comparison;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.ReturningValue;
import io.hopscd.core.definition.ScdType;
import io.hopscd.core.definition.Source;
import io.hopscd.core.value.Unit;
import io.hopscd.core.version.FlagStyle;
import io.hopscd.core.version.SourceChoice;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A definition and overlapping loads of changes, drawn from a seed. */
public final class Scenario {
  private static final List<String> TIMES =
      List.of(
          "1",
          "1T10:00:00.000001",
          "1T10:00:00.000002",
          "1T10:00:00.5",
          "1T10:00:01",
          "2",
          "3",
          "3T23:59:59.999999",
          "4",
          "6",
          "7");

  public final Map<String, Object> json;
  public final Definition definition;
  public final List<List<Change>> loads = new ArrayList<>();

  /** Every change once, as it was first delivered. */
  public final List<Change> originals;

  private final Random random;
  private final int keys;
  private final boolean emptySnapshots;

  /** A stream of rows has no way to date an empty snapshot, so pipelines go without them. */
  public Scenario(long seed, int keys, boolean emptySnapshots) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.keys = keys;
    this.emptySnapshots = emptySnapshots;
    json = drawDefinition();
    definition = Definitions.read(json);
    List<List<Change>> parcels = new ArrayList<>();
    definition.sources().forEach(source -> drawParcels(source, parcels));
    originals = parcels.stream().flatMap(List::stream).toList();
    deal(parcels, 1 + random.nextInt(4));
    for (int round = pick(0, 1); round > 0; round--) {
      List<List<Change>> corrected =
          parcels.stream().filter(parcel -> chance(3)).map(this::correct).toList();
      deal(corrected, 2);
    }
    if (definition.returningValue() == ReturningValue.CORRECTION) {
      deal(parcels.stream().filter(parcel -> chance(2)).toList(), 1);
    }
  }

  private Map<String, Object> drawDefinition() {
    List<String> names = List.of("A", "B", "C").subList(0, pick(1, 2, 2, 3));
    List<Map<String, Object>> attributes = new ArrayList<>();
    for (int i = pick(1, 2, 3, 4); i > 0; i--) {
      attributes.add(
          Map.of(
              "name",
              "a" + i,
              "dataType",
              "TEXT",
              "type",
              chance(3) ? ScdType.TYPE_2 : pick(ScdType.values()),
              "comparison",
              chance(2) ? Comparison.EXACT : pick(Comparison.values()),
              "previousColumn",
              pick("", "was" + i),
              "sources",
              chance(3) ? String.join(",", names) : names.get(random.nextInt(names.size()))));
    }
    Map<String, Object> drawn = Definitions.with("");
    drawn.put("attributes", attributes);
    drawn.put("sources", names.stream().map(this::drawSource).toList());
    drawn.put("conventions", drawConventions());
    drawn.put("returningValue", pick(ReturningValue.REFUSE, ReturningValue.CORRECTION));
    return drawn;
  }

  private Map<String, Object> drawSource(String name) {
    return Map.of(
        "name",
        name,
        "delivery",
        pick(Source.Delivery.values()),
        "sequenceField",
        pick("", "seq"),
        "deleteField",
        pick("", "gone"),
        "deletion",
        pick(Source.Deletion.values()),
        "notSent",
        chance(2) ? Source.NotSent.NEVER : pick(Source.NotSent.values()),
        "notSentMarker",
        Notation.NOT_SENT,
        "allowLargeDrop",
        true);
  }

  private Map<String, Object> drawConventions() {
    Map<String, Object> table = new TreeMap<>();
    table.put("unit", pick(Unit.values()));
    table.put("flagStyle", pick(FlagStyle.values()));
    table.put("sourceChoice", pick(SourceChoice.values()));
    table.put("keyMethod", pick(KeyMethod.values()));
    List<String> flags =
        new ArrayList<>(List.of("inclusive", "startAtLowDate", "openEndNull", "markerRows"));
    List<String> columns =
        new ArrayList<>(
            List.of(
                "version",
                "currentFlag",
                "firstChange",
                "lastChange",
                "source",
                "inserted",
                "updated"));
    if (chance(5)) {
      table.put("surrogateKeyColumn", "");
    } else {
      flags.add("unknownRow");
      columns.add("durableKey");
    }
    flags.forEach(flag -> table.put(flag, chance(2)));
    columns.forEach(
        column -> table.put(column + "Column", pick("", "c_" + column.toLowerCase(Locale.ROOT))));
    table.put("currentTable", pick("", "dim_now"));
    return table;
  }

  /** A parcel is what must come in one load: a change, or a whole snapshot. */
  private void drawParcels(Source source, List<List<Change>> parcels) {
    for (String day : TIMES) {
      LocalDateTime time = Notation.time(day);
      if (source.snapshots()) {
        if (chance(2)) {
          parcels.add(drawSnapshot(source, time));
        }
        continue;
      }
      for (int key = 0; key < keys; key++) {
        for (long sequence : chance(3) ? sequences(source) : List.<Long>of()) {
          parcels.add(List.of(drawChange(source, "k" + key, time, sequence)));
        }
      }
    }
  }

  private List<Long> sequences(Source source) {
    return source.sequenceField().isEmpty() || chance(2) ? List.of(9L) : List.of(9L, 10L);
  }

  private List<Change> drawSnapshot(Source source, LocalDateTime time) {
    List<Change> rows = new ArrayList<>(List.of(Change.nothing(source.name(), time)));
    for (int key = 0; key < keys; key++) {
      boolean needed = !emptySnapshots && key == keys - 1 && rows.size() == 1;
      for (long sequence : needed || !chance(3) ? sequences(source) : List.<Long>of()) {
        rows.add(drawChange(source, "k" + key, time, sequence));
      }
    }
    return rows;
  }

  private Change drawChange(Source source, String key, LocalDateTime time, long sequence) {
    boolean delete = !source.deleteField().isEmpty() && chance(4);
    Map<String, String> values = new TreeMap<>();
    for (String attribute :
        delete ? List.<String>of() : Change.attributes(definition, source.name())) {
      String value = pick("x", "x", "x", "x", "y", "y", "X", " x", null);
      boolean sent =
          switch (source.notSent()) {
            case NEVER -> true;
            case NULL -> value != null && !chance(4);
            case MARKER -> !chance(3);
          };
      if (sent) {
        values.put(attribute, value);
      }
    }
    return new Change(source.name(), key, time, sequence, delete, values);
  }

  private List<Change> correct(List<Change> parcel) {
    Change first = parcel.get(0);
    Source source = definition.source(first.source());
    return source.snapshots()
        ? drawSnapshot(source, first.time())
        : List.of(drawChange(source, first.key(), first.time(), first.sequence()));
  }

  private void deal(List<List<Change>> parcels, int count) {
    List<List<Change>> hands = Stream.<List<Change>>generate(ArrayList::new).limit(count).toList();
    for (List<Change> parcel : parcels) {
      do {
        hands.get(random.nextInt(count)).addAll(parcel);
      } while (chance(4));
    }
    hands.forEach(hand -> Collections.shuffle(hand, random));
    hands.stream().filter(hand -> !hand.isEmpty()).forEach(loads::add);
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Runs a check, and says what was drawn if it fails. */
  public static void check(long seed, int keys, boolean emptySnapshots, Consumer<Scenario> check) {
    Scenario scenario = new Scenario(seed, keys, emptySnapshots);
    try {
      check.accept(scenario);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "Seed %d: %s%n%s%n%s".formatted(seed, e.getMessage(), scenario.json, scenario.loads), e);
    }
  }
}
