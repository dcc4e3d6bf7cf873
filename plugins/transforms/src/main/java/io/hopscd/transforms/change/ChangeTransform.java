package io.hopscd.transforms.change;

import io.hopscd.timeline.change.ChangeCounts;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Inputs;
import io.hopscd.transforms.core.Lane;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.Reshape;
import io.hopscd.transforms.core.ScdTransform;
import java.util.List;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/** Brings the rows of both inputs into one layout, and logs the counts. */
public abstract class ChangeTransform<M extends ChangeMeta> extends ScdTransform<M> {
  protected ChangeTransform(Placement at, M meta) {
    super(at, meta);
  }

  protected abstract ChangeCounts process(Pairing pairing, RowSource before, RowSource second);

  @Override
  protected final void work() {
    Context context = context();
    Inputs inputs = inputs();
    List<TransformMeta> origins = meta.inputs(context);
    Lane before = inputs.from(origins.get(0).getName());
    Lane second = inputs.from(origins.get(1).getName());
    Pairing pairing = meta.pair(context, before.layout(), second.layout());
    declare(pairing.output());
    logBasic(
        "Changes: " + process(pairing, shaped(before, pairing), shaped(second, pairing)) + ".");
  }

  private static RowSource shaped(Lane lane, Pairing pairing) {
    Reshape reshape = new Reshape(lane.layout(), pairing.working());
    return () -> {
      @Nullable Object[] row = lane.next();
      return row == null ? null : reshape.apply(row);
    };
  }
}
