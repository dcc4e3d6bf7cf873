import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Prints a table for demo.sh. The arguments are a DuckDB file and a query. */
public final class ShowQuery {
  private ShowQuery() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + arguments[0]);
        PreparedStatement query = connection.prepareStatement(arguments[1])) {
      print(columns(query.executeQuery()));
    }
  }

  /** Each column's name, then its values. */
  private static List<List<String>> columns(ResultSet rows) throws SQLException {
    List<List<String>> columns = new ArrayList<>();
    for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
      columns.add(new ArrayList<>(List.of(rows.getMetaData().getColumnLabel(i))));
    }
    while (rows.next()) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(Objects.toString(rows.getObject(i + 1), "").replace(" 00:00:00", ""));
      }
    }
    return columns;
  }

  private static void print(List<List<String>> columns) {
    for (int row = 0; row < columns.get(0).size(); row++) {
      StringBuilder line = new StringBuilder();
      for (List<String> column : columns) {
        int width = column.stream().mapToInt(String::length).max().orElseThrow();
        line.append(("  %-" + width + "s").formatted(column.get(row)));
      }
      System.out.println(line.toString().stripTrailing());
    }
  }
}
