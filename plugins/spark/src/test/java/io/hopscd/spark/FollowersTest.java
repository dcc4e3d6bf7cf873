package io.hopscd.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class FollowersTest {
  @Test
  void aDimensionThatFollowsAnotherIsRefusedByName() {
    String json =
        """
        {"keys": [{"name": "k"}], "timeField": "ts",
         "attributes": [{"name": "city", "parent": "customer", "parentKey": "k"}]}
        """;
    assertThatThrownBy(() -> new DefinitionFile(json, Map.of()).definition())
        .hasMessageContainingAll("The Spark job cannot follow", "'customer'");
  }
}
