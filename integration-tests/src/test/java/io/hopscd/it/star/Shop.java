package io.hopscd.it.star;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.hopscd.core.model.Definitions;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.transform.audit.AuditMeta;
import io.hopscd.hop.transform.facts.DimensionRole;
import io.hopscd.hop.transform.facts.FactLoadMeta;
import io.hopscd.hop.transform.load.DimensionLoadMeta;
import io.hopscd.it.load.HopDefinitions;
import io.hopscd.it.rig.PipelineResult;
import io.hopscd.it.rig.Rows;
import io.hopscd.it.rig.TestDatabase;
import io.hopscd.it.rig.TestPipeline;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hop.core.exception.HopException;

/** A star of buyers, subscriptions that follow their buyer, and charges, in January 2024. */
final class Shop {
  final TestDatabase database;
  final Map<String, ScdDimension> dimensions = new LinkedHashMap<>();
  final FactLoadMeta facts = new FactLoadMeta();

  Shop(TestDatabase database) {
    this.database = database;
    define(
        "buyer",
        "keys:[{name:'buyer'}], attributes:[{name:'town',dataType:'TEXT'}], sources:[{name:'in',deleteField:'gone'}], conventions:{surrogateKeyColumn:'buyer_sk'}");
    define(
        "plan",
        "keys:[{name:'plan_no'}], conventions:{surrogateKeyColumn:'plan_sk'}, attributes:[{name:'buyer'},"
            + " {name:'buyer_sk',parent:'buyer',parentKey:'buyer'}, {name:'town',parent:'buyer',parentKey:'buyer'}]");
    facts.setTarget(new TableSettings(TestDatabase.CONNECTION, "", "charge"));
    facts.getKeyColumns().add("id");
    facts.getDimensions().add(new DimensionRole("buyer", "", "ts", ""));
    facts.getDimensions().add(new DimensionRole("plan", "", "ts", ""));
  }

  void define(String name, String settings) {
    ScdDimension dimension = HopDefinitions.parse(Definitions.with(settings));
    dimension.setName(name);
    dimension.setTarget(new TableSettings(TestDatabase.CONNECTION, "", "dim_" + name));
    dimensions.put(name, dimension);
  }

  TestPipeline pipeline() {
    TestPipeline pipeline = new TestPipeline().connection(database);
    try {
      for (ScdDimension dimension : dimensions.values()) {
        pipeline.metadata().getSerializer(ScdDimension.class).save(dimension);
      }
    } catch (HopException e) {
      throw new IllegalStateException(e);
    }
    return pipeline;
  }

  /** Rows have blanks between them. Their values have commas, and the first is a day. */
  private static Rows rows(String layout, String text) {
    Rows rows = Rows.of("ts:Timestamp, " + layout);
    for (String row : text.split(" ")) {
      Object[] values =
          Stream.of(row.split(",", -1)).map(value -> value.isEmpty() ? null : value).toArray();
      values[0] = values[0] == null ? null : "2024-01-0" + values[0];
      rows.row(values);
    }
    return rows;
  }

  private static TestPipeline load(
      TestPipeline pipeline, String dimension, Rows rows, boolean dryRun) {
    DimensionLoadMeta load = new DimensionLoadMeta();
    load.setDimension(dimension);
    load.setDryRun(dryRun);
    return pipeline
        .source(dimension + " rows", rows)
        .transform("load " + dimension, load, dimension + " rows");
  }

  TestPipeline buyers(TestPipeline pipeline, String text, boolean dryRun) {
    return load(pipeline, "buyer", rows("buyer, town, gone", text), dryRun);
  }

  TestPipeline plans(TestPipeline pipeline, String text) {
    return load(pipeline, "plan", rows("plan_no, buyer", text), false);
  }

  TestPipeline charges(TestPipeline pipeline, String text) {
    return pipeline
        .source("charges", rows("id, buyer, plan_no", text))
        .transform("load charges", facts, "charges");
  }

  PipelineResult buyers(String text) {
    return buyers(pipeline(), text, false).run().assertSucceeded();
  }

  PipelineResult plans(String text) {
    return plans(pipeline(), text).run().assertSucceeded();
  }

  PipelineResult charges(String text) {
    return charges(pipeline(), text).run().assertSucceeded();
  }

  PipelineResult audit() {
    AuditMeta audit = new AuditMeta();
    audit.setDimension("buyer");
    audit.setSubject(AuditMeta.Subject.DIMENSION);
    audit.setFailOnFault(true);
    return pipeline().transform("audit", audit).run();
  }

  /** For each charge, the town of its buyer and that of its plan. */
  String report() {
    return database
        .rows(
            "SELECT f.id, b.town, p.town FROM charge f JOIN dim_buyer b ON b.buyer_sk = f.buyer_sk"
                + " JOIN dim_plan p ON p.plan_sk = f.plan_sk ORDER BY f.id")
        .stream()
        .map(
            row ->
                row.get(0)
                    + ":"
                    + requireNonNullElse(row.get(1), "-")
                    + "/"
                    + requireNonNullElse(row.get(2), "-"))
        .collect(joining(" "));
  }
}
