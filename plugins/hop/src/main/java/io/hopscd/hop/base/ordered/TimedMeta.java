package io.hopscd.hop.base.ordered;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.TextOrder;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.pipeline.ModPartitioner;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.pipeline.transform.TransformPartitioningMeta;

/** The settings that say which field of a sorted stream means what. */
@Getter
@Setter
public abstract class TimedMeta extends ScdMeta {
  @HopMetadataProperty(
      groupKey = "keyFields",
      key = "keyField",
      injectionGroupKey = "KEY_FIELDS",
      injectionGroupDescription = "Key fields",
      injectionKey = "KEY_FIELD",
      injectionKeyDescription = "Field of the business key")
  private List<String> keyFields = new ArrayList<>();

  @HopMetadataProperty(
      injectionKey = "TEXT_ORDER",
      injectionKeyDescription = "Order of text keys: CODE_POINT or UTF_16")
  private TextOrder textOrder = TextOrder.CODE_POINT;

  @HopMetadataProperty(
      injectionKey = "TIME_FIELD",
      injectionKeyDescription = "Field with the time of the change")
  private String timeField = Conventions.TIME;

  @HopMetadataProperty(
      injectionKey = "SOURCE_FIELD",
      injectionKeyDescription = "Field that names the source")
  private String sourceField = Conventions.SOURCE;

  @HopMetadataProperty(
      injectionKey = "FROM_FIELD",
      injectionKeyDescription = "Field with the start of a version")
  private String fromField = Conventions.FROM;

  @HopMetadataProperty(
      injectionKey = "TO_FIELD",
      injectionKeyDescription = "Field with the end of a version")
  private String toField = Conventions.TO;

  @HopMetadataProperty(
      injectionKey = "FIRST_CHANGE_FIELD",
      injectionKeyDescription = "Field with the time of the first change in a version")
  private String firstChangeField = Conventions.FIRST_CHANGE;

  private record Named(Role role, String setting, String convention, String purpose) {}

  /** Without key fields of its own, a transform takes the key and its order from upstream. */
  private TimedMeta keyOwner(Context context) {
    if (hasOwnKey(context)) {
      return this;
    }
    return upstreamKeyOwner(context)
        .orElseThrow(
            () -> new HistoryException("No key field is chosen. Choose the business key."));
  }

  /** The nearest transform upstream that has key fields of its own. */
  public static Optional<TimedMeta> upstreamKeyOwner(Context context) {
    return context.upstream().stream()
        .map(TransformMeta::getTransform)
        .filter(TimedMeta.class::isInstance)
        .map(TimedMeta.class::cast)
        .filter(meta -> meta.hasOwnKey(context))
        .findFirst();
  }

  private boolean hasOwnKey(Context context) {
    return keyFields.stream().anyMatch(key -> !context.resolveLeniently(key).isEmpty());
  }

  public final List<String> keys(Context context) {
    return context.resolveAll(keyOwner(context).keyFields);
  }

  public final TextOrder order(Context context) {
    return keyOwner(context).textOrder;
  }

  /** The roles that this transform's own further settings give to fields. */
  protected void assignOwnRoles(Context context, Roles roles) {}

  /**
   * Binds the names to a stream. A field with its conventional name may be absent unless it is
   * {@code required}; one that the user named must be there. All other fields are attributes.
   */
  public final Layout layout(Context context, IRowMeta row, Role... required) {
    Roles roles = new Roles(row, keys(context));
    List<Role> needed = List.of(required);
    for (Named field :
        List.of(
            new Named(Role.LAST_CHANGE, timeField, Conventions.TIME, "time field"),
            new Named(Role.SOURCE, sourceField, Conventions.SOURCE, "source field"),
            new Named(Role.START, fromField, Conventions.FROM, "from field"),
            new Named(Role.END, toField, Conventions.TO, "to field"),
            new Named(
                Role.FIRST_CHANGE,
                firstChangeField,
                Conventions.FIRST_CHANGE,
                "first change field"))) {
      String name = context.resolve(field.setting());
      boolean optional =
          name.isEmpty() || name.equals(field.convention()) || mayBeAbsent(field.role());
      if (optional && !needed.contains(field.role())) {
        roles.offer(name, field.role());
      } else {
        roles.require(name, field.role(), field.purpose());
      }
    }
    roles.offer(Conventions.STORED_CHANGE, Role.STORED_CHANGE);
    assignOwnRoles(context, roles);
    for (TransformMeta next : context.downstream()) {
      if (next.getTransform() instanceof ClaimsFields claimant) {
        claimant.claimedFields(context).forEach(roles::offer);
      }
    }
    return roles.layout();
  }

  /** Before the ranges are made, only stored versions bring their fields. */
  protected boolean mayBeAbsent(Role role) {
    return role == Role.START || role == Role.END || role == Role.FIRST_CHANGE;
  }

  /** Copies are right if each gets whole keys. */
  @Override
  protected void requireSafeCopies(Context context) {
    TransformPartitioningMeta partitioning = context.transform().getTransformPartitioningMeta();
    boolean byKey =
        context.transform().isPartitioned()
            && partitioning.getPartitioner() instanceof ModPartitioner mod
            && Field.indexOf(keys(context), context.resolve(mod.getFieldName())) >= 0;
    if (!byKey
        && (context.transform().isPartitioned()
            || context.transform().getCopies(context.variables()) > 1)) {
      throw new HistoryException(
          "Copies of this transform would each get a part of a key's rows. Run one copy, or"
              + " partition on a key field.");
    }
  }
}
