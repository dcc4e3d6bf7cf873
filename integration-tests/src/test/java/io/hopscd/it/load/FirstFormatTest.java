package io.hopscd.it.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.core.model.Definitions;
import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.OnMainEngines;
import java.io.IOException;
import java.io.InputStream;

/** Users' journals outlive releases. */
class FirstFormatTest extends LoadCase {
  private static String resource(String name) throws IOException {
    try (InputStream file = FirstFormatTest.class.getResourceAsStream("/format-1/" + name)) {
      return new String(file.readAllBytes(), UTF_8);
    }
  }

  @OnMainEngines
  void aStoredDimensionLoadsOn(Engine engine) throws IOException {
    open(engine, Definitions.parse(resource("dimension.json")));
    database.execute(resource("tables.sql").strip().split(";"));

    assertThat(load("crm: a:Ghent,~@6#1 b:delete@5; billing: snap@4{a:gold}").log())
        .contains("3 repeats", "0 versions written");
    assertRefused("crm: b:Turku,21@3", "loaded before, and then corrected");
    load("crm: a:Lyon,~@3; billing: snap@2{a:iron b:tin c:tin}");

    assertHistory(
        "a:Ghent,12,11,gold[1,2) a:Ghent,12,11,iron[2,3) a:Lyon,12,11,iron[3,4) a:Lyon,12,11,gold[4,6)"
            + " a:Ghent,12,11,gold[6,*) b:Oslo,21,NULL,tin[1,4) b:Oslo,21,NULL,NULL[4,5)"
            + " c:NULL,NULL,NULL,tin[2,4) c:NULL,NULL,NULL,NULL[4,*)");
    assertThat(column("SELECT k FROM dim WHERE sk <= 4 ORDER BY sk"))
        .containsExactly("a", "b", "b", "b");
    assertThat(column("SELECT MAX(load_id) FROM dim_loads")).containsExactly("4");
  }
}
