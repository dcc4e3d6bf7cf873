package io.hopscd.hop.csv;

import de.siegmar.fastcsv.reader.CsvRecord;
import io.hopscd.core.value.Values;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The line of a file that names its columns, and the titles above it. */
final class Header {
  static final int LAST_LINE = 20;

  private final CsvFile file;
  private final String separator;
  private final List<CsvRecord> titles;
  private final CsvRecord line;
  private final List<String> names;
  private final boolean spaced;

  /** The first cell of the header and of each title, to tell quickly that a row is neither. */
  private final String[] firstCells;

  private Header(CsvFile file, String separator, List<CsvRecord> head, int place) {
    this.file = file;
    this.separator = separator;
    titles = head.subList(0, place);
    line = head.get(place);
    names = plainNames(line);
    spaced =
        width() > 1 && line.getFields().stream().skip(1).allMatch(name -> name.startsWith(" "));
    firstCells = head.stream().limit(place + 1L).map(row -> row.getField(0)).toArray(String[]::new);
  }

  /** The first line with the most of these columns. */
  static Header find(CsvFile file, CsvFormat format, List<CsvColumn> columns) {
    List<String> wanted =
        columns.stream().filter(CsvColumn::isInHeader).map(CsvColumn::header).toList();
    Set<String> names = wanted.stream().map(CsvColumn::plainName).collect(Collectors.toSet());
    Header header =
        best(
            file,
            format,
            (head, place) ->
                (int)
                    plainNames(head.get(place)).stream()
                        .distinct()
                        .filter(names::contains)
                        .count());
    if (header == null) {
      throw new HistoryException(
          "%s has no header in its first %d lines. It needs the columns %s, separated by %s."
              .formatted(
                  file.path(),
                  LAST_LINE,
                  String.join(", ", wanted),
                  format.separators().stream()
                      .map(each -> "'" + each.replace("\t", "\\t") + "'")
                      .collect(Collectors.joining(" or "))));
    }
    header.requireNoRowAbove();
    return header;
  }

  /** Where no names are known yet: the first of the widest lines that a row like it follows. */
  static Header propose(CsvFile file, CsvFormat format) {
    Header header =
        best(
            file,
            format,
            (head, place) -> {
              int width = head.get(place).getFieldCount();
              boolean followed =
                  head.stream()
                      .skip(place + 1L)
                      .filter(row -> !isBlank(row))
                      .limit(1)
                      .allMatch(row -> row.getFieldCount() == width);
              return followed && filled(head.get(place)) >= Math.min(width, 2) ? width : 0;
            });
    if (header == null) {
      throw new HistoryException(
          "%s has no header in its first %d lines.".formatted(file.path(), LAST_LINE));
    }
    return header;
  }

  private static @Nullable Header best(
      CsvFile file, CsvFormat format, ToIntBiFunction<List<CsvRecord>, Integer> scoring) {
    Header best = null;
    int bestScore = 0;
    for (String separator : format.separators()) {
      List<CsvRecord> head = Records.head(file, format.encoding(), separator, LAST_LINE);
      for (int place = 0; place < head.size(); place++) {
        int score = scoring.applyAsInt(head, place);
        if (score > bestScore
            || (score == bestScore && best != null && place < best.titles.size())) {
          best = new Header(file, separator, head, place);
          bestScore = score;
        }
      }
    }
    return best;
  }

  private void requireNoRowAbove() {
    for (CsvRecord title : titles) {
      if (title.getFieldCount() >= width() && filled(title) >= Math.min(width(), 2)) {
        throw fault(
            title,
            "this could be a title or a row. Remove it, or move it below the header: "
                + shown(title));
      }
    }
  }

  /** The place of each column in a row; -1 for those that the file does not hold. */
  int[] places(List<CsvColumn> columns) {
    List<String> wanted =
        columns.stream()
            .map(column -> column.isInHeader() ? CsvColumn.plainName(column.header()) : "")
            .toList();
    boolean hasFurther = names.stream().anyMatch(name -> !name.isEmpty() && !wanted.contains(name));
    List<String> missing = new ArrayList<>();
    int[] places = new int[columns.size()];
    for (int i = 0; i < places.length; i++) {
      CsvColumn column = columns.get(i);
      places[i] = column.isInHeader() ? names.indexOf(wanted.get(i)) : -1;
      if (places[i] >= 0 && places[i] != names.lastIndexOf(wanted.get(i))) {
        throw fault(line, "the header has " + column.header() + " twice. Rename one.");
      }
      if (places[i] < 0 && column.origin() == CsvColumn.Origin.COLUMN) {
        missing.add(column.header());
      } else if (places[i] < 0 && column.isInHeader() && hasFurther) {
        missing.add(column.header() + " (which only a file without further columns may)");
      }
    }
    if (!missing.isEmpty()) {
      throw fault(
          line,
          "the header lacks %s. It has: %s. Correct the file, or give the field its name in the header."
              .formatted(String.join(", ", missing), String.join(", ", line.getFields())));
    }
    return places;
  }

  /** Whether a record holds data. Refuses one that does, but has too few or too many fields. */
  boolean isRow(CsvRecord record) {
    if (record.getStartingLineNumber() <= line.getStartingLineNumber()
        || isBlank(record)
        || isRepeat(record)) {
      return false;
    }
    if (record.getFieldCount() != width()) {
      throw fault(
          record,
          "the header has %d fields and this row has %d. %s: %s"
              .formatted(
                  width(),
                  record.getFieldCount(),
                  record.getFieldCount() < width()
                      ? "Add what is missing, or get the whole file if it is cut off"
                      : "Quote a value that holds '" + separator + "'",
                  shown(record)));
    }
    return true;
  }

  /** Files that were joined end to end have their titles and header again. */
  private boolean isRepeat(CsvRecord record) {
    String first = record.getField(0);
    if (!first.isEmpty() && first.charAt(0) == Records.BYTE_ORDER_MARK) {
      List<String> found = plainNames(record);
      return found.equals(names)
          || titles.stream().anyMatch(title -> found.equals(plainNames(title)));
    }
    for (int i = 0; i < firstCells.length; i++) {
      if (first.equals(firstCells[i])
          && record.getFields().equals((i < titles.size() ? titles.get(i) : line).getFields())) {
        return true;
      }
    }
    return false;
  }

  /** Where the header has a blank after each separator, that blank is no part of a value either. */
  String cell(CsvRecord record, int place) {
    String text = record.getField(place);
    return spaced && place > 0 && text.startsWith(" ") ? text.substring(1) : text;
  }

  String separator() {
    return separator;
  }

  List<String> columnNames() {
    return line.getFields().stream().map(String::strip).toList();
  }

  private int width() {
    return line.getFieldCount();
  }

  private static boolean isBlank(CsvRecord record) {
    for (int i = 0; i < record.getFieldCount(); i++) {
      if (!record.getField(i).isBlank()) {
        return false;
      }
    }
    return true;
  }

  private static long filled(CsvRecord record) {
    return record.getFields().stream().filter(field -> !field.isBlank()).count();
  }

  private static List<String> plainNames(CsvRecord record) {
    return record.getFields().stream().map(CsvColumn::plainName).toList();
  }

  private String shown(CsvRecord record) {
    return Values.show(String.join(separator, record.getFields()));
  }

  private HistoryException fault(CsvRecord record, String cause) {
    return new HistoryException(
        "%s, line %d: %s".formatted(file.path(), record.getStartingLineNumber(), cause));
  }
}
