package io.hopscd.it.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Checkout;
import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.PipelineResult;
import io.hopscd.it.rig.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Each table in the tutorial has a title that names the run and the step it shows. */
class TutorialTest {
  private static final Pattern TABLE =
      Pattern.compile(
          "^\\.Wave (\\d), after ([^\n]+)\n\\[[^\n]*\n\\|===\n([^\n]+)\n(.*?)\\|===",
          Pattern.MULTILINE | Pattern.DOTALL);

  @Test
  void itsTablesAreTheRowsOfARealRun() throws IOException {
    String page = Files.readString(Checkout.root().resolve("docs/tutorial.adoc"));
    List<MatchResult> tables = TABLE.matcher(page).results().toList();
    assertThat(tables).isNotEmpty().hasSize(page.split("\\|===", -1).length / 2);

    try (TestDatabase database = Engine.DUCKDB.create()) {
      for (Map.Entry<String, String> wave :
          List.of(Map.entry("1", Customers.INITIAL), Map.entry("2", Customers.INCREMENTAL))) {
        PipelineResult run =
            Customers.load(
                    wave.getValue(), Customers.FOLDER.resolve("wave-" + wave.getKey()), database)
                .assertSucceeded();
        tables.stream()
            .filter(table -> table.group(1).equals(wave.getKey()))
            .forEach(table -> check(table, run, database));
      }
    }
  }

  private static void check(MatchResult table, PipelineResult run, TestDatabase database) {
    String step = table.group(2);
    String fields = "business_key," + table.group(3);
    List<List<String>> rows =
        step.equals("Update dim_customer")
            ? database.rows("SELECT " + fields + " FROM dim_customer ORDER BY from_ts")
            : run.rows(step, fields.split(","));
    List<List<String>> ofCustomer =
        rows.stream()
            .filter(row -> row.get(0).equals("007"))
            .map(row -> row.subList(1, row.size()))
            .toList();

    assertThat(table.group(4))
        .as("Wave %s, after %s", table.group(1), step)
        .isEqualTo(Customers.text(ofCustomer).replace('|', ','));
  }
}
