package io.hopscd.transforms.history;

import io.hopscd.timeline.value.Unit;
import io.hopscd.timeline.value.ValueType;
import io.hopscd.timeline.version.Ends;
import io.hopscd.transforms.core.Context;
import java.util.Optional;

/** How the ranges that reach a transform end. */
public enum Ending {
  /** As the transform upstream that made them says; exclusive if there is none. */
  AS_UPSTREAM,
  EXCLUSIVE,
  INCLUSIVE;

  /** The ends of the ranges whose start has the given type. */
  public Ends ends(Context context, Unit unit, ValueType start) {
    Ends own = new Ends(unit.grain(), this == INCLUSIVE, false);
    Optional<MakesRanges> maker =
        this == AS_UPSTREAM ? context.nearestUpstream(MakesRanges.class) : Optional.empty();
    return maker.map(found -> found.ends(context)).orElse(own).within(start);
  }
}
