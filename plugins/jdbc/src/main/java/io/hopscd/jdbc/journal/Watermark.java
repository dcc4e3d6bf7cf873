package io.hopscd.jdbc.journal;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.journal.Ledger;
import io.hopscd.core.load.StoredState;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.ValueType;
import io.hopscd.jdbc.dialect.Names;
import io.hopscd.jdbc.sql.Column;
import io.hopscd.jdbc.sql.Query;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Scans;
import io.hopscd.jdbc.table.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far the loads of a dimension have read a source. Reading a change twice does no harm, so
 * wherever a time could mean two instants, the earlier one counts.
 */
public final class Watermark {
  private final ZoneId zone;
  private final Duration lookBack;
  private final Instant reached;

  private Watermark(ZoneId zone, Duration lookBack, Instant reached) {
    this.zone = zone;
    this.lookBack = lookBack;
    this.reached = reached;
  }

  /** Empty if every row must be read. */
  public static Optional<Watermark> of(
      Store store, TableName dimension, Definition definition, String source, Duration lookBack) {
    SideTables companions = new SideTables(dimension);
    Optional<Table> log = store.describe(companions.loads());
    if (log.isEmpty() || !companions.hasEntries(store)) {
      return Optional.empty();
    }
    StoredState state = StateTable.read(store, dimension);
    ZoneId zone = Signature.inStoredZone(state.facts(), definition).zone();
    BitSet voided = new Ledger(state.undos(), List.of()).loadsBuiltOnUndone();
    voided.set(0, (int) state.firstLoad());
    return latestChanges(store, log.get(), source, voided).stream()
        .flatMap(
            row ->
                reached(
                    (Time) requireNonNull(row[0]), (Time) requireNonNull(row[1]), zone, lookBack)
                    .stream())
        .max(Comparator.naturalOrder())
        .map(reached -> new Watermark(zone, lookBack, earlier(reached, Instant.now())));
  }

  /**
   * Each latest change with the time of the first load that logged it. Later loads read that change
   * again, and would make it look sound once the clock has caught up with it.
   */
  private static List<@Nullable Object[]> latestChanges(
      Store store, Table log, String source, BitSet voided) {
    Names names = store.dialect().names();
    Column latest = log.require("latest_change");
    Column loadedAt = log.require("loaded_at");
    StringBuilder counted = new StringBuilder();
    for (int from = voided.nextSetBit(0);
        from >= 0;
        from = voided.nextSetBit(voided.nextClearBit(from))) {
      counted.append(
          " AND "
              + names.quote(log.require("load_id").name())
              + " NOT BETWEEN "
              + from
              + " AND "
              + (voided.nextClearBit(from) - 1));
    }
    String sql =
        "SELECT %1$s, MIN(%2$s) FROM %3$s WHERE LOWER(%4$s) = LOWER(?) AND %1$s IS NOT NULL%5$s GROUP BY %1$s"
            .formatted(
                names.quote(latest.name()),
                names.quote(loadedAt.name()),
                names.quote(log.name()),
                names.quote(log.require("source_name").name()),
                counted);
    return Scans.list(store, new Query(sql, List.of(source)), List.of(latest, loadedAt));
  }

  /** A change from the future says nothing of how far the source had come at the load. */
  private static Optional<Instant> reached(
      Time latest, Time loadedAt, ZoneId zone, Duration lookBack) {
    if (Times.isInfinite(latest)) {
      return Optional.empty();
    }
    Instant change = earliestInstant(latest, zone);
    Instant load = earliestInstant(loadedAt, ZoneOffset.UTC);
    if (change.isAfter(load.plus(lookBack))) {
      return Optional.empty();
    }
    // The load time is in UTC, but journal format 1 logged the local clock.
    return Optional.of(earlier(change, earlier(load, earliestInstant(loadedAt, zone))));
  }

  private static Instant earliestInstant(Time time, ZoneId clockZone) {
    ZoneId zone = time.isInstant() ? ZoneOffset.UTC : clockZone;
    LocalDateTime clock = Times.local(time);
    ZoneOffsetTransition change = zone.getRules().getTransition(clock);
    return change != null && change.isGap()
        ? clock.toInstant(change.getOffsetAfter())
        : clock.atZone(zone).withEarlierOffsetAtOverlap().toInstant();
  }

  private static <T extends Comparable<? super T>> T earlier(T left, T right) {
    return left.compareTo(right) <= 0 ? left : right;
  }

  /** The first time to read from a column of this type: the watermark less the look-back. */
  public Time start(ValueType column) {
    Instant start = reached.minus(lookBack);
    if (column.zoned()) {
      return column.conformTime(Times.of(start.atOffset(ZoneOffset.UTC)));
    }
    // Across a change of the clocks, a day back on the clock is not 24 hours back.
    LocalDateTime clock =
        earlier(
            LocalDateTime.ofInstant(start, zone),
            LocalDateTime.ofInstant(reached, zone).minus(lookBack));
    // In an hour that is repeated, a later row can show any time of that hour.
    ZoneOffsetTransition change = zone.getRules().getTransition(clock);
    return column.conformTime(
        Times.of(change != null && change.isOverlap() ? change.getDateTimeAfter() : clock));
  }
}
