package io.hopscd.it.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.hopscd.it.rig.Checkout;
import io.hopscd.it.rig.Engine;
import io.hopscd.it.rig.HopRunProcess;
import io.hopscd.it.rig.TestDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JoinAndCaptureSamplesTest {
  private static void run(String sample, TestDatabase database) throws Exception {
    HopRunProcess.samples(
            "-f", Checkout.samples().resolve(sample).toString(), "-p", database.sampleParameters())
        .run()
        .assertSucceeded();
  }

  @ParameterizedTest
  @CsvSource({"DUCKDB, recipe-initial.hpl", "POSTGRESQL, dimension-load.hpl"})
  void ordersGetTheKeyOfTheirCustomersVersion(Engine engine, String loader) throws Exception {
    try (TestDatabase database = engine.create()) {
      run("customers/" + loader, database);
      run("customers/orders-as-of.hpl", database);
      assertThat(
              Customers.text(
                  database.rows(
                      "SELECT f.order_id, f.customer_sk = 0, d.business_key, d.version FROM fact_order f"
                          + " LEFT JOIN dim_customer d ON d.customer_sk = f.customer_sk ORDER BY 1")))
          .isEqualTo(
              """
              1001|false|007|1
              1002|false|007|2
              1003|false|B40|2
              1004|false|B40|3
              1005|false|a12|1
              1006|true||
              1007|true||
              1008|true||
              """);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
  void salesGetTheDescriptionOfTheirDay(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      run("temporal-join/sales.hpl", database);
      assertThat(
              Customers.text(
                  database.rows("SELECT sale_id, description FROM described_sale ORDER BY 1")))
          .isEqualTo(
              """
              1|Kettle, 1.5 litres
              2|Kettle, 1.7 litres
              3|Toaster
              4|Not in the catalogue
              5|Toaster with bun rack
              6|Not in the catalogue
              """);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DUCKDB", "POSTGRESQL"})
  void twoPriceListsGiveTheirChanges(Engine engine) throws Exception {
    try (TestDatabase database = engine.create()) {
      run("change-capture/prices.hpl", database);
      assertThat(
              Customers.text(
                  database.rows(
                      "SELECT product_id, price, change_code FROM price_change ORDER BY 1")))
          .isEqualTo("P2|34.00|3\nP3|12.00|2\nP4|59.90|1\n");
    }
  }
}
