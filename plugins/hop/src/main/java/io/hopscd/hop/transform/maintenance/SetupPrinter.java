package io.hopscd.hop.transform.maintenance;

import static java.util.stream.Collectors.joining;

import io.hopscd.core.value.ValueType;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.database.StoreTransform;
import io.hopscd.hop.transform.sources.Intake;
import io.hopscd.jdbc.dimension.SetupScript;
import java.util.ArrayList;
import java.util.List;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.RowMeta;

/**
 * Prints a dimension's DDL and grants, to the log and as rows. It takes no lock, and stores
 * nothing.
 */
final class SetupPrinter extends StoreTransform<MaintenanceMeta> {
  SetupPrinter(Placement at, MaintenanceMeta meta) {
    super(at, meta);
  }

  static IRowMeta fields(String origin) {
    IRowMeta fields = new RowMeta();
    fields.addValueMeta(HopTypes.field("statement", ValueType.TEXT, origin));
    return fields;
  }

  @Override
  protected void prepare() {
    connect(meta.tableSettings(context()));
  }

  @Override
  protected void work() {
    Context context = context();
    declare(fields(getTransformName()));
    SetupScript script = meta.setupScript(context, store(), Intake.layouts(inputs()));
    inputs().readAll(hop -> row -> {});
    String grantee = context.resolve(meta.getGrantee()).strip();
    List<String> statements = new ArrayList<>(script.definitions());
    if (!grantee.isEmpty()) {
      statements.addAll(script.grants(grantee));
    }
    logBasic(
        statements.isEmpty()
            ? "Nothing is missing."
            : statements.stream().collect(joining(";\n", "Statements to run:\n", ";")));
    statements.forEach(statement -> emit(new Object[] {statement}));
  }
}
