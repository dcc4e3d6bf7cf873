package io.hopscd.it.load;

import io.hopscd.it.rig.PipelineResult;
import io.hopscd.it.rig.Rows;
import io.hopscd.it.rig.TestDatabase;
import io.hopscd.it.rig.TestPipeline;
import io.hopscd.timeline.definition.ScdType;
import io.hopscd.transforms.database.TableSettings;
import io.hopscd.transforms.definition.AttributeSettings;
import io.hopscd.transforms.definition.KeySettings;
import io.hopscd.transforms.definition.ScdDimension;
import io.hopscd.transforms.definition.SourceSettings;
import io.hopscd.transforms.load.DimensionLoadMeta;
import java.util.Map;
import org.apache.hop.core.exception.HopException;

/** Runs SCD dimension load on a definition that a test may change between loads. */
public final class Loads {
  public static final String TABLE = "dim";

  public final ScdDimension dimension = new ScdDimension();
  public final DimensionLoadMeta load = new DimensionLoadMeta();
  private final TestDatabase database;

  /** A type 2 dimension with the key k and the time field ts. */
  public Loads(TestDatabase database, String... attributes) {
    this.database = database;
    dimension.setName("dimension");
    dimension.setTarget(new TableSettings(TestDatabase.CONNECTION, "", TABLE));
    dimension.getKeys().add(new KeySettings("k"));
    dimension.setTimeField("ts");
    for (String attribute : attributes) {
      dimension.getAttributes().add(new AttributeSettings(attribute, ScdType.TYPE_2));
    }
    load.setDimension(dimension.getName());
  }

  /** Adds a source to the definition, after those that it has. */
  public SourceSettings source(String name) {
    SourceSettings source = new SourceSettings(name);
    dimension.getSources().add(source);
    return source;
  }

  /** A pipeline that knows the connection and the definition, and has no transform yet. */
  public TestPipeline emptyPipeline() {
    TestPipeline pipeline = new TestPipeline().connection(database);
    try {
      pipeline.metadata().getSerializer(ScdDimension.class).save(dimension);
    } catch (HopException e) {
      throw new IllegalStateException(e);
    }
    return pipeline;
  }

  /** The inputs are named by the map's keys, and the transform is named "load". */
  public TestPipeline pipeline(Map<String, Rows> inputs) {
    TestPipeline pipeline = emptyPipeline();
    inputs.forEach(pipeline::source);
    return pipeline.transform("load", load, inputs.keySet().toArray(String[]::new));
  }

  public PipelineResult run(Rows rows) {
    return pipeline(Map.of("input", rows)).run();
  }
}
