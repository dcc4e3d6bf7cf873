package io.hopscd.hop.base.database;

import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.ScdMeta;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.transform.ITransform;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.pipeline.transform.TransformMetaDataCombi;

/**
 * A transform whose writes are one transaction. It commits only once the rest of the pipeline has
 * ended well, so that a failure in any branch leaves its tables as they were.
 */
public abstract class WritingTransform<M extends ScdMeta> extends StoreTransform<M> {
  /** Hop's transform that waits for others to end. Waiting for it in turn would never end. */
  private static final String BLOCKER = "BlockUntilTransformsFinish";

  private static final long PAUSE_NANOS = 1_000_000;
  private static final int PAUSES_BEFORE_TELLING = 10_000;

  private volatile boolean readyToCommit;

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
    readyToCommit = true;
    List<TransformMetaDataCombi> all = ((Pipeline) getPipeline()).getTransforms();
    boolean blocked =
        all.stream().anyMatch(other -> BLOCKER.equals(other.transformMeta.getTransformPluginId()));
    List<TransformMeta> upstream = context().upstream();
    for (TransformMetaDataCombi other : all) {
      if (!blocked || upstream.contains(other.transformMeta)) {
        await(other.transform);
      }
    }
    requireSoundPipeline();
    store().session().commit();
    report();
  }

  private void await(ITransform other) {
    for (int pauses = 1; !isDone(other); pauses++) {
      requireRunning();
      if (pauses == PAUSES_BEFORE_TELLING) {
        logBasic("Waiting for '" + other.getTransformName() + "' to end, before the commit.");
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static boolean isDone(ITransform other) {
    return (other instanceof WritingTransform<?> writer && writer.readyToCommit)
        || (other.getExecutionEndDate() != null && !other.isRunning());
  }

  /** Hop counts a mere stop as success, but the load did not happen. */
  @Override
  protected final void abandon() {
    logError("The pipeline stopped or failed before the commit, so nothing was written.");
    setErrors(1);
  }
}
