package io.hopscd.it.runtime;

import org.apache.hop.core.database.Database;
import org.apache.hop.core.database.DatabaseMeta;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.BaseTransform;
import org.apache.hop.pipeline.transform.BaseTransformData;
import org.apache.hop.pipeline.transform.TransformMeta;

/** Runs one statement on the connection that variable CONNECTION names. */
public class SqlProbe extends BaseTransform<SqlProbeMeta, SqlProbe.Data> {
  static final String CONNECTED = "The probe is connected";

  public static class Data extends BaseTransformData {}

  public SqlProbe(
      TransformMeta transform,
      SqlProbeMeta meta,
      Data data,
      int copy,
      PipelineMeta pipelineMeta,
      Pipeline pipeline) {
    super(transform, meta, data, copy, pipelineMeta, pipeline);
  }

  @Override
  public boolean processRow() throws HopException {
    DatabaseMeta connection = getPipelineMeta().findDatabase(getVariable("CONNECTION"), this);
    try (Database database = new Database(this, this, connection)) {
      database.connect();
      logBasic(CONNECTED);
      database.execStatement(resolve(meta.getSql()));
    }
    setOutputDone();
    return false;
  }
}
