package io.hopscd.it.load;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.OnEveryEngine;
import io.hopscd.it.rig.OnMainEngines;

/** Full extracts and a precedence, from a saved definition to a table. */
class SourceKindsTest extends LoadCase {
  private void extract(int day, String rows) {
    loads.load.setLoadTime("2024-01-0" + day);
    load(rows);
  }

  @OnEveryEngine
  void fullExtractsTakeOverFromChangesInAnyOrder(Engine engine) {
    open(engine, "sources:[{name:'A'}]");
    load("a@1 old:x@1 o:y@1");
    redefine("sources:[{name:'A',delivery:'FULL_EXTRACT'}]");

    extract(7, "c@4 o:y@1");
    extract(9, "o:y@1");
    extract(5, "b@4 o:y@1");
    extract(5, "b@4 o:y@1");

    assertHistory("a[1,4) b[4,7) c[7,9) o:y[1,*) old:x[1,5)");
  }

  @OnMainEngines
  void anOutrankedSourceStartsNoVersion(Engine engine) {
    open(
        engine,
        "sources:[{name:'web'},{name:'crm'}], attributes:[{name:'v',precedence:'crm, web'}]");

    load("web: x@1 y@4 | crm: A@2 NULL@6");

    assertHistory("x[1,2) A[2,6) y[6,*)");
  }
}
