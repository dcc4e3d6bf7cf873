package io.hopscd.spark;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.xxhash64;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.value.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.sketch.BloomFilter;

/**
 * A summary, of bounded size, of the keys that a load was sent: their range, by which Iceberg skips
 * files and row groups, and a Bloom filter, which keeps other keys out of the shuffle.
 */
final class SentKeys {
  /** The filter for this many changes takes 6 MB. */
  private static final long MOST_FILTERED = 5_000_000;

  private static final double FALSE_POSITIVES = 0.01;

  static final SentKeys ALL = new SentKeys(List.of(), lit(true));

  private final List<Range> ranges;
  private final Column filter;

  private record Range(int place, Object lowest, Object highest) {}

  private SentKeys(List<Range> ranges, Column filter) {
    this.ranges = ranges;
    this.filter = filter;
  }

  static SentKeys of(Dataset<Row> delivered, Dimension dimension, Column[] keys) {
    Column[] bounds =
        Arrays.stream(keys)
            .flatMap(key -> Stream.of(functions.min(key), functions.max(key)))
            .toArray(Column[]::new);
    Row found = delivered.agg(functions.count(lit(1)), bounds).first();
    long changes = found.getLong(0);
    if (changes == 0) {
      return new SentKeys(List.of(), lit(false));
    }
    List<Range> ranges =
        IntStream.range(0, keys.length)
            // Iceberg takes no NaN as a bound.
            .filter(i -> dimension.layout().fields().get(i).type().kind() != Kind.FLOAT)
            .mapToObj(i -> new Range(i, found.get(1 + 2 * i), found.get(2 + 2 * i)))
            .toList();
    if (changes > MOST_FILTERED) {
      return new SentKeys(ranges, lit(true));
    }
    Broadcast<BloomFilter> sent =
        JavaSparkContext.fromSparkContext(delivered.sparkSession().sparkContext())
            .broadcast(delivered.stat().bloomFilter(xxhash64(keys), changes, FALSE_POSITIVES));
    UDF1<Long, Boolean> mayBeSent = hash -> sent.value().mightContainLong(hash);
    return new SentKeys(ranges, udf(mayBeSent, DataTypes.BooleanType).apply(xxhash64(keys)));
  }

  Column inRange(Column[] keys) {
    return ranges.stream()
        .map(
            range ->
                Objects.deepEquals(range.lowest(), range.highest())
                    ? keys[range.place()].equalTo(range.lowest())
                    : keys[range.place()].between(range.lowest(), range.highest()))
        .reduce(lit(true), Column::and);
  }

  Dataset<Row> narrow(Dataset<Row> stored, Column[] keys) {
    return stored.filter(inRange(keys).and(filter));
  }

  /**
   * Spark reads a source again when it loses an executor. A key that had appeared by then would be
   * taken for a new one, since its history is not read.
   */
  Dataset<Row> verify(Dataset<Row> delivered, Column[] keys) {
    UDF1<Boolean, Boolean> require =
        known -> {
          if (!known) {
            throw Failures.sourceChanged();
          }
          return true;
        };
    return delivered.filter(udf(require, DataTypes.BooleanType).apply(inRange(keys).and(filter)));
  }
}
