package io.hopscd.hop.base;

import java.util.List;
import org.apache.hop.core.SqlStatement;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.pipeline.DatabaseImpact;

/** What Hop's SQL button and impact analysis ask of a transform. */
public interface DatabaseTools {
  /** Whether the transform works on a table with its present settings. */
  default boolean usesTable() {
    return true;
  }

  SqlStatement sql(Context context, IRowMeta input);

  List<DatabaseImpact> impacts(Context context, IRowMeta input);
}
