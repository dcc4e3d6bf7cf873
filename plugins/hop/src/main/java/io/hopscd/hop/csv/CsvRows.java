package io.hopscd.hop.csv;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.hopscd.core.rows.RowSource;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of one file, with a value of its type for each column. An empty cell is NULL. */
public final class CsvRows implements RowSource, AutoCloseable {
  private final CsvFile file;
  private final CsvColumn[] columns;
  private final List<Function<String, @Nullable Object>> parsers;
  private final Header header;
  private final int[] places;

  /** The values that are the same in each row, since they come from the file's name. */
  private final @Nullable Object[] fixed;

  private final Records records;
  private long rounded;

  /** Refuses a file whose header does not fit the columns. */
  public CsvRows(CsvFile file, CsvFormat format, List<CsvColumn> columns) {
    this.file = file;
    this.columns = columns.toArray(CsvColumn[]::new);
    parsers = columns.stream().map(column -> column.parser(format)).toList();
    header = Header.find(file, format, columns);
    places = header.places(columns);
    fixed = new Object[places.length];
    for (int i = 0; i < fixed.length; i++) {
      CsvColumn column = columns.get(i);
      try {
        if (!column.isInHeader()) {
          fixed[i] =
              value(
                  i, column.origin() == CsvColumn.Origin.WILDCARD ? file.wildcard() : file.name());
        }
      } catch (HistoryException e) {
        throw new HistoryException(
            "%s, the file's name as %s: %s"
                .formatted(file.path(), column.field().name(), e.getMessage()),
            e);
      }
    }
    records = Records.open(file, format.encoding(), header.separator());
  }

  @Override
  public @Nullable Object @Nullable [] next() {
    for (CsvRecord record = records.next(); record != null; record = records.next()) {
      if (header.isRow(record)) {
        return row(record);
      }
    }
    return null;
  }

  private @Nullable Object[] row(CsvRecord record) {
    @Nullable Object[] row = new Object[places.length];
    for (int i = 0; i < row.length; i++) {
      try {
        row[i] = places[i] < 0 ? fixed[i] : value(i, header.cell(record, places[i]));
      } catch (HistoryException e) {
        throw new HistoryException(
            "%s, line %d, column %s: %s"
                .formatted(
                    file.path(),
                    record.getStartingLineNumber(),
                    columns[i].header(),
                    e.getMessage()),
            e);
      }
    }
    return row;
  }

  private @Nullable Object value(int column, String text) {
    if (text.isEmpty()) {
      return null;
    }
    Field field = columns[column].field();
    Object read = parsers.get(column).apply(text);
    Object value = field.type().conform(read);
    if (field.type().kind() != Kind.FLOAT && field.isRounded(read, value)) {
      rounded++;
    }
    return value;
  }

  /** How many values so far had more digits than their type keeps. */
  public long rounded() {
    return rounded;
  }

  @Override
  public void close() {
    records.close();
  }
}
