package io.hopscd.transforms.history;

import io.hopscd.timeline.version.Role;
import io.hopscd.transforms.core.Context;
import java.util.Map;

/** A transform with fields that are not attributes, which transforms upstream must not compare. */
public interface ClaimsFields {
  Map<String, Role> claimedFields(Context context);
}
