package io.hopscd.hop.base;

import org.apache.hop.core.variables.IVariables;
import org.apache.hop.metadata.api.IHopMetadataProvider;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.TransformMeta;

/** For finding tables and definitions where there is no pipeline, as in a metadata editor. */
public final class NoPipeline {
  private NoPipeline() {}

  public static Context context(IVariables variables, IHopMetadataProvider metadata) {
    return new Context(new PipelineMeta(), new TransformMeta(), variables, metadata);
  }
}
