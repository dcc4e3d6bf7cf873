package io.hopscd.hop.transform.diff;

import io.hopscd.core.diff.ChangeCounts;
import io.hopscd.core.rows.RowSource;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.InputHop;
import io.hopscd.hop.base.Inputs;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.Reshape;
import io.hopscd.hop.base.ScdTransform;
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
    InputHop before = inputs.from(origins.get(0).getName());
    InputHop second = inputs.from(origins.get(1).getName());
    Pairing pairing = meta.pair(context, before.layout(), second.layout());
    declare(pairing.output());
    logBasic(
        "Changes: " + process(pairing, shaped(before, pairing), shaped(second, pairing)) + ".");
  }

  private static RowSource shaped(InputHop lane, Pairing pairing) {
    Reshape reshape = new Reshape(lane.layout(), pairing.working());
    return () -> {
      @Nullable Object[] row = lane.next();
      return row == null ? null : reshape.apply(row);
    };
  }
}
