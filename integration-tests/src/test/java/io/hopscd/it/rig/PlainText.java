package io.hopscd.it.rig;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** One spelling of each value, whichever database or transform it came from. */
public final class PlainText {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private PlainText() {}

  /** Null stays null. An instant with a zone is given in UTC, and ends in Z. */
  public static String of(Object value) {
    if (value instanceof LocalDateTime time) {
      return TIME.format(time);
    }
    if (value instanceof OffsetDateTime time) {
      return TIME.format(time.withOffsetSameInstant(ZoneOffset.UTC)) + "Z";
    }
    if (value instanceof Timestamp time) {
      return of(time.toLocalDateTime());
    }
    if (value instanceof Date time) {
      return of(new Timestamp(time.getTime()));
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }

  /** An expected row. Unlike {@code List.of}, it takes nulls. */
  public static List<String> row(String... values) {
    return values == null ? Collections.singletonList(null) : Arrays.asList(values);
  }

  static List<String> currentRow(ResultSet results, Product product) throws SQLException {
    ResultSetMetaData columns = results.getMetaData();
    List<String> row = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      if (product == Product.SQLITE) {
        row.add(of(readSqlite(results, columns, column)));
      } else if (product == Product.MYSQL && columns.getColumnType(column) == Types.TIMESTAMP) {
        // Any other way goes through the JVM's zone.
        Timestamp time =
            results.getTimestamp(
                column, GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC)));
        row.add(
            time == null ? null : of(LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC)));
      } else {
        row.add(of(read(results, columns, column)));
      }
    }
    return row;
  }

  private static Object readSqlite(ResultSet results, ResultSetMetaData columns, int column)
      throws SQLException {
    Object value = results.getObject(column);
    return switch (value == null ? "" : columns.getColumnTypeName(column)) {
      case "BOOLEAN" -> results.getBoolean(column);
      case "DECIMAL" -> new BigDecimal(value.toString()).setScale(columns.getScale(column));
      case "TIMESTAMP" -> LocalDateTime.parse(value.toString().replace(' ', 'T'));
      case "TIMESTAMP WITH TIME ZONE" ->
          OffsetDateTime.parse(value.toString().replace(' ', 'T') + "Z");
      default -> value;
    };
  }

  private static Object read(ResultSet results, ResultSetMetaData columns, int column)
      throws SQLException {
    // PostgreSQL reports its zoned type as a plain TIMESTAMP.
    boolean zoned = columns.getColumnTypeName(column).equals("timestamptz");
    return switch (zoned ? Types.TIMESTAMP_WITH_TIMEZONE : columns.getColumnType(column)) {
      case Types.TIMESTAMP -> results.getObject(column, LocalDateTime.class);
      case Types.TIMESTAMP_WITH_TIMEZONE -> results.getObject(column, OffsetDateTime.class);
      case Types.DATE, Types.TIME -> results.getString(column);
      case Types.BLOB -> results.getBytes(column);
      default -> results.getObject(column);
    };
  }
}
