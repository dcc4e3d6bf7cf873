package io.hopscd.hop.csv;

import io.hopscd.core.value.Values;
import io.hopscd.timeline.HistoryException;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a plain number, or one in a Hop mask. The machine's locale has no say. */
final class NumberParser {
  private final boolean decimalComma;
  private final char grouping;
  private final Pattern wellGrouped;
  private final @Nullable DecimalFormat format;
  private final String remedy;

  NumberParser(String mask, boolean decimalComma) {
    this.decimalComma = decimalComma;
    grouping = decimalComma ? '.' : ',';
    wellGrouped =
        Pattern.compile(
            "[^\\d.,]*[1-9]\\d{0,2}([%1$c]\\d{3})+([^\\d%1$c][^%1$c]*)?".formatted(grouping));
    format = mask.isEmpty() ? null : format(mask, decimalComma);
    remedy =
        " is not a number like %s. Correct it, or set the field's format and the decimal comma."
            .formatted(
                format != null ? format.format(1234.5) : decimalComma ? "1234,50" : "1234.50");
  }

  private static DecimalFormat format(String mask, boolean decimalComma) {
    try {
      DecimalFormat format =
          new DecimalFormat(
              mask, DecimalFormatSymbols.getInstance(decimalComma ? Locale.GERMANY : Locale.US));
      format.setParseBigDecimal(true);
      return format;
    } catch (IllegalArgumentException e) {
      throw new HistoryException("'" + mask + "' is not a number format like #,##0.00.", e);
    }
  }

  BigDecimal parse(String text) {
    // DecimalFormat skips a grouping sign wherever it stands, and would read 1,5 as 15.
    if (text.indexOf(grouping) >= 0 && (format == null || !wellGrouped.matcher(text).matches())) {
      throw refusal(text);
    }
    if (format == null) {
      try {
        return new BigDecimal(decimalComma ? text.replace(',', '.') : text);
      } catch (NumberFormatException e) {
        throw refusal(text);
      }
    }
    ParsePosition end = new ParsePosition(0);
    if (format.parse(text, end) instanceof BigDecimal number && end.getIndex() == text.length()) {
      return number;
    }
    throw refusal(text);
  }

  private HistoryException refusal(String text) {
    return new HistoryException(Values.show(text) + remedy);
  }
}
