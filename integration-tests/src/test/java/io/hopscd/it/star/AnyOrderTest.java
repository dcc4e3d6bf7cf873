package io.hopscd.it.star;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.OnEveryEngine;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

class AnyOrderTest {
  private static final String BUYERS = "1,ann,Arn,N 5,ann,Cor,N 2,bob,Dax,N 4,bob,,Y";
  private static final String PLANS = "2,p1,ann 1,p2,bob 6,p2,ann";
  private static final String CHARGES =
      "2,c1,ann,p1 4,c2,ann,p1 6,c3,ann,p2 1,c4,bob,p2 3,c5,bob,p2 5,c6,bob,p9 3,c7,,";
  private static final String REPORT =
      "c1:Arn/Arn c2:Arn/Arn c3:Cor/Cor c4:-/- c5:Dax/Dax c6:-/- c7:-/-";

  private Shop shop;

  @AfterEach
  void drop() {
    shop.database.close();
  }

  @OnEveryEngine
  void factsMayComeFirstAndALateChangeMovesThem(Engine engine) {
    shop = new Shop(engine.create());
    assertThat(shop.charges(CHARGES).log()).contains("7 facts inserted");
    shop.plans(PLANS);
    shop.buyers(BUYERS);
    assertThat(shop.report()).isEqualTo(REPORT);
    String moved = "2 facts moved";
    assertThat(shop.buyers(shop.pipeline(), "3,ann,Bex,N", true).run().assertSucceeded().log())
        .contains("Dry run", moved);
    assertThat(shop.report()).isEqualTo(REPORT);
    assertThat(shop.buyers("3,ann,Bex,N").log()).contains(moved);
    assertThat(shop.report()).isEqualTo(REPORT.replace("c2:Arn/Arn", "c2:Bex/Bex"));
    assertThat(shop.charges(CHARGES).log()).contains("0 facts inserted, 0 replaced, 7 repeats");
    assertThat(shop.audit().assertSucceeded().log()).contains("PLACEHOLDER");
    shop.database.execute(
        "UPDATE charge SET plan_sk = (SELECT MAX(plan_sk) FROM dim_plan WHERE town = 'Cor' AND plan_no = 'p1') WHERE id = 'c1'");
    shop.audit().assertFailedWith("WRONG_FACTS");
  }

  @OnEveryEngine
  void onePipelineLoadsTheWholeStar(Engine engine) {
    shop = new Shop(engine.create());
    shop.buyers("1,ann,Arn,N");
    shop.buyers(shop.plans(shop.charges(shop.pipeline(), CHARGES), PLANS), BUYERS, false)
        .run()
        .assertSucceeded();
    assertThat(shop.report()).isEqualTo(REPORT);
  }

  @OnEveryEngine
  void threeLoadsAtOnceEndAsIfInTurn(Engine engine) {
    shop = new Shop(engine.create());
    Stream.<Runnable>of(
            () -> shop.buyers(BUYERS), () -> shop.plans(PLANS), () -> shop.charges(CHARGES))
        .map(load -> CompletableFuture.runAsync(load, job -> new Thread(job).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(shop.report()).isEqualTo(REPORT);
  }
}
