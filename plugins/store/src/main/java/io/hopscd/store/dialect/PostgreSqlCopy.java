package io.hopscd.store.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hopscd.store.sql.Column;
import io.hopscd.timeline.value.ValueType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends rows with COPY, a piece at a time, so that the server works while we encode. */
final class PostgreSqlCopy {
  private static final int PIECE_CHARS = 1 << 16;

  private PostgreSqlCopy() {}

  static Object send(
      Connection connection, String copy, List<Column> columns, List<@Nullable Object[]> rows)
      throws SQLException {
    Object driver = DriverCalls.unwrap(connection, "org.postgresql.PGConnection");
    Object manager = DriverCalls.invoke(DriverCalls.method(driver, "getCopyAPI"), driver);
    Method copyIn = DriverCalls.method(manager, "copyIn", String.class, InputStream.class);
    ValueType[] types = columns.stream().map(Column::type).toArray(ValueType[]::new);
    Iterator<@Nullable Object[]> rest = rows.iterator();
    StringBuilder text = new StringBuilder();
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    Enumeration<InputStream> pieces =
        new Enumeration<>() {
          @Override
          public boolean hasMoreElements() {
            return rest.hasNext();
          }

          @Override
          public InputStream nextElement() {
            text.setLength(0);
            while (rest.hasNext() && text.length() < PIECE_CHARS) {
              appendRow(rest.next(), types, text);
            }
            return new ByteArrayInputStream(text.toString().getBytes(UTF_8));
          }
        };
    return DriverCalls.invoke(copyIn, manager, copy, new SequenceInputStream(pieces));
  }

  private static void appendRow(@Nullable Object[] row, ValueType[] types, StringBuilder text) {
    for (int i = 0; i < types.length; i++) {
      Object value = row[i];
      if (value == null) {
        text.append("\\N");
      } else if (value instanceof String string) {
        appendEscaped(string, text);
      } else {
        SqlText.append(value, types[i], value instanceof byte[] ? text.append("\\\\x") : text);
      }
      text.append(i == types.length - 1 ? '\n' : '\t');
    }
  }

  private static void appendEscaped(String value, StringBuilder text) {
    int plainFrom = 0;
    for (int i = 0; i < value.length(); i++) {
      int special = value.charAt(i) > '\\' ? -1 : "\\\t\n\r".indexOf(value.charAt(i));
      if (special >= 0) {
        text.append(value, plainFrom, i).append('\\').append("\\tnr".charAt(special));
        plainFrom = i + 1;
      }
    }
    text.append(plainFrom == 0 ? value : value.substring(plainFrom));
  }
}
