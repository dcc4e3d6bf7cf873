package io.hopscd.hop.base.ordered;

import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import java.util.Map;
import org.apache.hop.pipeline.transform.TransformMeta;

/** Lists fields whose change starts no version, so that transforms upstream do not compare them. */
public interface UncomparedFields {
  Map<String, Role> uncomparedFields(Context context);

  /** Takes the fields that are listed downstream out of a transform's comparisons. */
  static void offerFromDownstream(Context context, Roles roles) {
    for (TransformMeta next : context.downstream()) {
      if (next.getTransform() instanceof UncomparedFields listing) {
        listing.uncomparedFields(context).forEach(roles::offer);
      }
    }
  }
}
