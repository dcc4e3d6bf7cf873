package io.hopscd.core.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hopscd.core.definition.Definition;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.Definitions;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.model.Model;
import io.hopscd.core.model.Notation;
import io.hopscd.core.model.WorkedCase;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WorkedCasesTest {
  static List<WorkedCase> cases() {
    return WorkedCase.ALL;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theLoaderAndTheModelGiveItsHistory(WorkedCase worked) {
    Definition definition = Definitions.read(Definitions.with(worked.settings()));
    MemoryDimension dimension = new MemoryDimension(definition);
    Model model = new Model(definition);
    List<List<Change>> loads = Notation.loads(definition, worked.loads());
    int accepted = loads.size() - (worked.refusal().isEmpty() ? 0 : 1);
    for (List<Change> load : loads.subList(0, accepted)) {
      dimension.load(load);
      model.load(load);
    }
    for (List<Change> load : loads.subList(accepted, loads.size())) {
      assertThatThrownBy(() -> dimension.load(load)).hasMessageContaining(worked.refusal());
    }

    assertThat(Notation.history(definition, dimension.rows())).isEqualTo(worked.history());
    assertThat(Notation.history(definition, model.history())).isEqualTo(worked.history());
    if (!worked.keys().isEmpty()) {
      assertThat(
              dimension.rows().stream()
                  .sorted(Comparator.comparing(row -> row.get("k") + " " + row.get("from_ts")))
                  .map(row -> row.get("sk")))
          .containsExactly(worked.keys().split(" "));
    }
  }
}
