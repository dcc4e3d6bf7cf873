package io.hopscd.transforms.capture;

import io.hopscd.timeline.change.Capture;
import io.hopscd.timeline.change.ChangeCodes;
import io.hopscd.timeline.change.ChangeCounts;
import io.hopscd.timeline.spill.RowSource;
import io.hopscd.transforms.change.ChangeTransform;
import io.hopscd.transforms.change.Pairing;
import io.hopscd.transforms.core.Placement;
import java.util.Date;

/** Runs the capture. */
final class ChangeCapture extends ChangeTransform<ChangeCaptureMeta> {
  ChangeCapture(Placement at, ChangeCaptureMeta meta) {
    super(at, meta);
  }

  @Override
  protected ChangeCounts process(Pairing pairing, RowSource before, RowSource after) {
    ChangeCodes codes = meta.codes(context());
    Date time = meta.changeTime(context());
    int codePlace = pairing.output().size() - 1;
    return Capture.run(
        pairing.match(),
        before,
        after,
        (change, row) -> {
          if (!meta.drops(change)) {
            if (time != null) {
              row[codePlace - 1] = time;
            }
            row[codePlace] = codes.of(change);
            emit(row);
          }
        });
  }
}
