package io.hopscd.core.model;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A source of some kind, with random loads and a naive account of the changes that they mean. */
public interface DrawnSource {
  List<String> KEYS = List.of("k1", "k2", "k3");
  List<String> FIELDS = List.of("k", "v", "w", "ts", "pos", "op", "till");

  /** {@code till} is the end of its range or the time of its delete. A truncate has no key. */
  record Row(
      String key,
      String v,
      String w,
      LocalDateTime time,
      long position,
      String op,
      LocalDateTime till) {
    public List<String> text() {
      return Stream.of(key, v, w, time, position, op, till)
          .map(value -> value == null ? null : value.toString())
          .toList();
    }

    Change values(LocalDateTime at) {
      Map<String, String> values = new TreeMap<>();
      values.put("v", v);
      values.put("w", w);
      return new Change("A", key, at, position, false, values);
    }
  }

  record Load(LocalDateTime time, List<Row> rows) {}

  String settings();

  /** In no order. */
  List<Load> loads();

  /** What a load adds to the {@code counted} ones, and an undo of it takes back. */
  default Load news(Load load, List<Load> counted) {
    return load;
  }

  List<Change> changes(String key, List<Load> counted, Trial trial);

  static LocalDateTime day(int day) {
    return LocalDateTime.of(2024, 1, 1, 0, 0).plusDays(day);
  }

  static Change delete(String key, LocalDateTime time, long sequence) {
    return new Change("A", key, time, sequence, true, Map.of());
  }

  static Stream<Row> rows(List<Load> loads) {
    return loads.stream().flatMap(load -> load.rows().stream());
  }
}
