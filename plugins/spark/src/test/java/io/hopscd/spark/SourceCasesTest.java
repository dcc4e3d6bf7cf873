package io.hopscd.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.model.Notation;
import io.hopscd.core.model.SourceCase;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The kinds of sources, as the Hop transforms take them. */
class SourceCasesTest {
  static List<SourceCase> cases() {
    return SourceCase.ALL;
  }

  private static Map<String, Dataset<Row>> source(List<String> fields, List<List<String>> rows) {
    return Map.of(
        "A",
        LocalSpark.SPARK.createDataFrame(
            rows.stream().map(row -> RowFactory.create(row.toArray())).toList(),
            StructType.fromDDL(String.join(" STRING, ", fields) + " STRING")));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void giveTheirHistories(SourceCase each) {
    TestDimension dimension = new TestDimension(each.settings());
    List<List<List<String>>> loads = each.loads();
    for (int i = loads.size() - 1; i >= 0; i--) {
      dimension.job().load(source(each.fields(), loads.get(i)));
    }
    assertThat(dimension.history()).isEqualTo(each.history());
  }

  @Test
  void aFullExtractOutranksAnotherSource() {
    TestDimension dimension =
        new TestDimension(
            "sources:[{name:'A', delivery:'FULL_EXTRACT'}, {name:'B'}], attributes:[{name:'v', precedence:'A, B'}]");
    List<String> fields = List.of("k", "v", "ts");
    dimension
        .job()
        .load(source(fields, SourceCase.rows(fields, "k a 2; o x 1")), Notation.time("3"));
    dimension.job().load(source(fields, SourceCase.rows(fields, "k b 4")), Notation.time("6"));
    dimension.load("B: z@1 y@5");
    assertThat(dimension.history()).isEqualTo("z[1,2) a[2,4) b[4,*) o:x[1,6)");
  }
}
