package io.hopscd.jdbc.versions;

import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Store;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Hands out surrogate keys. */
@FunctionalInterface
public interface SurrogateKeys {
  /** For a column that the database fills. */
  SurrogateKeys BY_DATABASE = count -> List.of();

  /** The next keys, in order; none where the database makes them. */
  List<?> next(int count);

  static SurrogateKeys counter(long highest) {
    AtomicLong last = new AtomicLong(highest);
    return count -> Stream.generate(last::incrementAndGet).limit(count).toList();
  }

  static SurrogateKeys sequence(Store store, TableName sequence) {
    return count -> {
      Query query = store.dialect().nextValues(sequence, count);
      List<Long> keys =
          store.session().list(query.sql(), query.parameters(), row -> row.getLong(1));
      return keys.stream().sorted().toList();
    };
  }

  static SurrogateKeys random() {
    return count -> Stream.generate(() -> UUID.randomUUID().toString()).limit(count).toList();
  }
}
