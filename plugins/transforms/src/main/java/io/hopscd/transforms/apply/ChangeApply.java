package io.hopscd.transforms.apply;

import io.hopscd.timeline.change.Apply;
import io.hopscd.timeline.change.ChangeCounts;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.transforms.change.ChangeTransform;
import io.hopscd.transforms.change.Pairing;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.Reshape;

/** Applies the changes. */
final class ChangeApply extends ChangeTransform<ChangeApplyMeta> {
  ChangeApply(Placement at, ChangeApplyMeta meta) {
    super(at, meta);
  }

  @Override
  protected ChangeCounts process(Pairing pairing, RowSource before, RowSource changes) {
    Reshape withoutCode = new Reshape(pairing.working(), pairing.output());
    return new Apply(
            pairing.match(), meta.codes(context()), pairing.output().size(), meta.isCheckDeletes())
        .run(before, changes, row -> emit(withoutCode.apply(row)));
  }
}
