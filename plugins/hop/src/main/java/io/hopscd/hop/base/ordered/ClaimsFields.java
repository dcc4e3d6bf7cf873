package io.hopscd.hop.base.ordered;

import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import java.util.Map;

/** A transform with fields that are not attributes, which transforms upstream must not compare. */
public interface ClaimsFields {
  Map<String, Role> claimedFields(Context context);
}
