package io.hopscd.core.audit;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.value.Time;
import io.hopscd.core.version.Ends;
import org.jspecify.annotations.Nullable;

/**
 * What an audit takes a sound history to be.
 *
 * @param highDate an end from which on a range is open; null to take any end in the future for open
 * @param unknownKey the surrogate key of the unknown row, which is left alone; empty for none, and
 *     null if any one row without a business key may be it
 */
public record AuditRules(
    Ends ends,
    @Nullable Time highDate,
    @Nullable String unknownKey,
    boolean gapsAreFaults,
    boolean duplicatesAreFaults,
    TextOrder keyOrder) {

  /** Where a journal or an adoption vouches for the versions, two equal ones may stand together. */
  public static AuditRules of(
      Dimension dimension, boolean gapsAreFaults, boolean duplicatesAreFaults) {
    TableConventions table = dimension.definition().conventions();
    // A fact may have added the unknown row. Among numbers, the audit knows that one by itself.
    boolean implied = table.unknownKey().isEmpty() && table.keyMethod() == KeyMethod.UUID;
    return new AuditRules(
        dimension.ends(),
        dimension.highDate(),
        implied ? table.keyMethod().zero() : table.unknownKey(),
        gapsAreFaults,
        duplicatesAreFaults,
        TextOrder.CODE_POINT);
  }
}
