package io.hopscd.hop.base.ordered;

import io.hopscd.core.value.Unit;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.version.Ends;
import io.hopscd.hop.base.Context;
import java.util.Optional;

/** How the ranges that reach a transform end. */
public enum EndConvention {
  /** As the transform upstream that made them says; exclusive if there is none. */
  AS_UPSTREAM,
  EXCLUSIVE,
  INCLUSIVE;

  /** The ends of the ranges whose start has the given type. */
  public Ends ends(Context context, Unit unit, ValueType start) {
    Ends own = new Ends(unit.grain(), this == INCLUSIVE);
    Optional<RangeProducer> maker =
        this == AS_UPSTREAM ? context.nearestUpstream(RangeProducer.class) : Optional.empty();
    return maker.map(found -> found.ends(context)).orElse(own).within(start);
  }
}
