package io.hopscd.hop.base.database;

import static java.util.Objects.requireNonNull;

import io.hopscd.hop.base.Nesting;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.hop.base.Stopped;
import java.util.List;
import org.apache.hop.pipeline.transform.BaseTransform;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.pipeline.transform.TransformMetaDataCombi;

/**
 * A transform whose writes are committed with those of the pipeline's other writers, once the whole
 * pipeline has ended well. A failure in any branch leaves its tables as they were.
 */
public abstract class WritingTransform<M extends ScdMeta> extends StoreTransform<M> {
  private volatile boolean awaitsCommit;

  protected WritingTransform(Placement at, M meta) {
    super(at, meta);
  }

  /** Runs after the commit. */
  protected void report() {}

  protected final void logSummary(String summary, boolean dryRun) {
    logBasic(dryRun ? "Dry run, so nothing was stored. " + summary : summary);
  }

  @Override
  protected final void conclude() {
    if (!participant().commitsEarly()) {
      awaitsCommit = true;
      return;
    }
    // A transform upstream can still fail after its last row.
    for (BaseTransform<?, ?> level : Nesting.path(this)) {
      List<TransformMeta> upstream = Nesting.contextOf(level).upstream();
      for (TransformMetaDataCombi other : Nesting.pipelineOf(level).getTransforms()) {
        if (upstream.contains(other.transformMeta)) {
          await(
              "'" + other.transformName + "' to end, before the commit",
              () -> other.transform.getExecutionEndDate() != null && !other.transform.isRunning());
        }
      }
    }
    requireSoundPipeline();
    requireNonNull(participant().transaction).commit();
    report();
  }

  final boolean awaitsCommit() {
    return awaitsCommit;
  }

  final void reportOutcome(boolean committed) {
    if (!committed) {
      throw new Stopped();
    }
    report();
  }

  /** Hop counts a mere stop as success, but the load did not happen. */
  @Override
  protected final void abandon() {
    logError("The pipeline stopped or failed before the commit, so nothing was written.");
    setErrors(1);
  }
}
