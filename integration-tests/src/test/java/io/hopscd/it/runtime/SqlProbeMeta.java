package io.hopscd.it.runtime;

import org.apache.hop.core.annotations.Transform;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.pipeline.transform.BaseTransformMeta;

@Transform(id = "TestSqlProbe", name = "Test SQL probe")
public class SqlProbeMeta extends BaseTransformMeta<SqlProbe, SqlProbe.Data> {
  @HopMetadataProperty private String sql;

  static SqlProbeMeta running(String sql) {
    SqlProbeMeta meta = new SqlProbeMeta();
    meta.setSql(sql);
    return meta;
  }

  public String getSql() {
    return sql;
  }

  public void setSql(String sql) {
    this.sql = sql;
  }
}
