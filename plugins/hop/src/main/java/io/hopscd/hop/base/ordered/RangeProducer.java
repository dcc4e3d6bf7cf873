package io.hopscd.hop.base.ordered;

import io.hopscd.core.value.Grain;
import io.hopscd.core.version.Ends;
import io.hopscd.hop.base.Context;

/** A transform that decides how ranges end. Its neighbours ask it, so that this is said once. */
public interface RangeProducer {
  Ends ends(Context context);

  /** The ends that rows passing here will get. */
  static Ends downstream(Context context) {
    return context
        .nearestDownstream(RangeProducer.class)
        .map(maker -> maker.ends(context))
        .orElse(new Ends(Grain.MICROSECOND, false));
  }
}
