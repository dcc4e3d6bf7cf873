package io.hopscd.hop.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.hopscd.timeline.HistoryException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of one file, as FastCSV splits them. Its failures get the file's name and a line. */
final class Records implements AutoCloseable {
  static final char BYTE_ORDER_MARK = '\uFEFF';

  /** A code point that is no character, so no text has it. */
  private static final String UNDECODED = "\uFFFF";

  private final CsvFile file;
  private final Charset encoding;
  private final BufferedReader text;
  private final Iterator<CsvRecord> records;
  private @Nullable CsvRecord latest;

  private Records(CsvFile file, Charset encoding, String separator, BufferedReader text) {
    this.file = file;
    this.encoding = encoding;
    this.text = text;
    records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(true)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text)
            .iterator();
  }

  static Records open(CsvFile file, Charset encoding, String separator) {
    try {
      return new Records(file, encoding, separator, decode(file, encoding.newDecoder()));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static BufferedReader decode(CsvFile file, CharsetDecoder decoder) throws IOException {
    return new BufferedReader(new InputStreamReader(file.content().open(), decoder));
  }

  /** The records that start in the first lines, as far as this separator makes sense of them. */
  static List<CsvRecord> head(CsvFile file, Charset encoding, String separator, int lines) {
    List<CsvRecord> head = new ArrayList<>();
    try (Records records = open(file, encoding, separator)) {
      for (CsvRecord next = records.read();
          next != null && next.getStartingLineNumber() <= lines;
          next = records.read()) {
        head.add(next);
      }
      return head;
    } catch (CsvParseException e) {
      return head;
    }
  }

  /** Null after the last. */
  @Nullable CsvRecord next() {
    try {
      return read();
    } catch (CsvParseException e) {
      throw new HistoryException(
          "%s, line %d: a quote is not closed, text follows it, or the row is too large. Write a quote within a quoted value twice, or get the whole file if it is cut off. (%s)"
              .formatted(
                  file.path(), nextLine(), (e.getCause() == null ? e : e.getCause()).getMessage()),
          e);
    }
  }

  private @Nullable CsvRecord read() {
    try {
      if (latest == null) {
        text.mark(1);
        if (text.read() != BYTE_ORDER_MARK) {
          text.reset();
        }
      }
      if (!records.hasNext()) {
        return null;
      }
      latest = records.next();
      return latest;
    } catch (UncheckedIOException e) {
      throw failure(e.getCause());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private long nextLine() {
    return latest == null
        ? 1
        : latest.getStartingLineNumber()
            + (String.join(",", latest.getFields()) + ",").lines().count();
  }

  private HistoryException failure(@Nullable IOException cause) {
    if (!(cause instanceof CharacterCodingException)) {
      return unreadable(file, cause);
    }
    // The decoder runs ahead of the records, so only a second reading finds the line.
    CharsetDecoder marking =
        encoding
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(UNDECODED);
    try (BufferedReader again = decode(file, marking)) {
      long line = again.lines().takeWhile(each -> !each.contains(UNDECODED)).count() + 1;
      return new HistoryException(
          "%s, line %d: the text is not %s. Save the file in that encoding, or set the one that it has."
              .formatted(file.path(), line, encoding),
          cause);
    } catch (IOException | UncheckedIOException e) {
      return unreadable(file, e);
    }
  }

  private static HistoryException unreadable(CsvFile file, @Nullable Exception cause) {
    return new HistoryException("Cannot read %s: %s".formatted(file.path(), cause));
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }
}
