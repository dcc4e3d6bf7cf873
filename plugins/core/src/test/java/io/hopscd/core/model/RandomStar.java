package io.hopscd.core.model;

import io.hopscd.core.definition.ScdType;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Unit;
import io.hopscd.core.version.FlagStyle;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Draws the definitions, changes and facts of a chain of dimensions, in which each follows the one
 * before.
 */
final class RandomStar {
  static final List<String> NAMES = List.of("city", "shop", "till");

  /** With each one's whole second and midnight, so that every range starts at one of them. */
  static final List<LocalDateTime> TIMES =
      Stream.of("1 2 2T10:00 2T10:00:00.5 2T23:59:59 3 4 4T08:00 6".split(" "))
          .map(Notation::time)
          .toList();

  private static final int KEYS = 2;

  private final Dice dice;

  RandomStar(Dice dice) {
    this.dice = dice;
  }

  /**
   * The attribute {@code held} has the parent's key, and those named {@code _sk} a surrogate key.
   */
  Map<String, Object> definition(int level) {
    boolean ranges = !dice.chance(5);
    ScdType plain = ranges ? ScdType.TYPE_2 : ScdType.TYPE_1;
    List<Map<String, Object>> attributes = new ArrayList<>();
    attributes.add(own("v", dice.chance(4) ? ScdType.TYPE_1 : plain));
    attributes.add(own("held", plain));
    if (level > 0) {
      attributes.add(followed("parent_v", "v", anyType(ranges)));
    }
    if (level == 1 || (level == 2 && !dice.chance(3))) {
      attributes.add(followed("parent_sk", "sk", anyType(ranges)));
    }
    if (level == 2) {
      attributes.add(followed("root_v", "parent_v", anyType(ranges)));
      attributes.add(followed("root_sk", "parent_sk", plain));
    }
    Map<String, Object> conventions = new TreeMap<>();
    conventions.put("unit", dice.pick(Unit.MICROSECOND, Unit.MICROSECOND, Unit.SECOND, Unit.DAY));
    Stream.of("inclusive", "startAtLowDate", "openEndNull", "markerRows", "unknownRow")
        .forEach(flag -> conventions.put(flag, dice.chance(2)));
    conventions.put("durableKeyColumn", dice.pick("", "durable"));
    conventions.put("flagStyle", dice.pick(FlagStyle.values()));

    Map<String, Object> json =
        Definitions.with(
            "keys:[{name:'k',dataType:'TEXT'}], returningValue:'CORRECTION', sources:[{name:'A',deleteField:'gone',allowLargeDrop:true,delivery:'%s'}]"
                .formatted(dice.pick("CHANGES", "CHANGES", "SNAPSHOTS")));
    json.put("attributes", attributes);
    json.put("conventions", conventions);
    return json;
  }

  private ScdType anyType(boolean ranges) {
    if (!ranges) {
      return dice.pick(ScdType.TYPE_1, ScdType.TYPE_1, ScdType.TYPE_3, ScdType.TYPE_0);
    }
    return dice.chance(3) ? dice.pick(ScdType.values()) : ScdType.TYPE_2;
  }

  private static Map<String, Object> own(String name, ScdType type) {
    return Map.of("name", name, "type", type, "dataType", "TEXT");
  }

  private static Map<String, Object> followed(String name, String column, ScdType type) {
    return Map.of(
        "name",
        name,
        "type",
        type,
        "dataType",
        name.endsWith("_sk") ? "INTEGER" : "TEXT",
        "parent",
        "parent",
        "parentKey",
        "held",
        "parentColumn",
        column);
  }

  /** Changes or snapshots at a few times. A value of {@code v} starts with its key and a colon. */
  List<Change> load(int level, boolean snapshots) {
    List<Change> load = new ArrayList<>();
    List<LocalDateTime> times =
        Stream.generate(() -> dice.among(TIMES)).limit(1 + dice.below(4)).distinct().toList();
    for (LocalDateTime time : times) {
      int certain = dice.below(KEYS);
      if (snapshots) {
        load.add(Change.nothing("A", time));
      }
      for (int i = 0; i < KEYS; i++) {
        if (i == certain || !dice.chance(3)) {
          load.add(change(level, NAMES.get(level) + i, time));
        }
      }
    }
    return load;
  }

  private Change change(int level, String key, LocalDateTime time) {
    boolean delete = dice.chance(6);
    Map<String, String> values = new TreeMap<>();
    if (!delete) {
      values.put("v", key + dice.pick(":x", ":x", ":y"));
      values.put("held", level == 0 ? dice.pick("a", "a", "a", "b") : member(level - 1));
    }
    return new Change("A", key, time, 0, delete, values);
  }

  /** Mostly the first key. Now and then NULL, or one that never arrives. */
  private String member(int level) {
    return dice.chance(12) ? null : NAMES.get(level) + dice.pick(0, 0, 0, 0, 1, 1, KEYS);
  }

  /** Some have the id of an earlier fact, and replace it. */
  List<MemoryFacts.Fact> facts(Grain dates) {
    List<MemoryFacts.Fact> facts = new ArrayList<>();
    for (long id = 0; id < 16; id++) {
      Time date = dates.truncate(Times.of(dice.among(TIMES).minusNanos(dice.pick(0, 0, 1000))));
      if (dice.chance(2)) {
        facts.add(
            new MemoryFacts.Fact(
                id,
                Times.local(date),
                IntStream.range(0, NAMES.size()).mapToObj(this::member).toList()));
      }
    }
    return facts;
  }
}
