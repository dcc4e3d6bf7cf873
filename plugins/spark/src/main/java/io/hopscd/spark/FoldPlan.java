package io.hopscd.spark;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.Table;

/**
 * What every task of a load is told.
 *
 * @param now the load's stamp, as a {@link Carrier} packs a change time
 * @param highestKey new surrogate keys lie above it
 */
record FoldPlan(
    Binding binding,
    JvmSettings jvm,
    Table versions,
    Table journal,
    long load,
    Serializable now,
    long highestKey,
    boolean rebuilding,
    List<SnapshotTime> storedSnapshots,
    List<SnapshotTime> loadedSnapshots)
    implements Serializable {

  Delivery delivery(Dimension dimension) {
    Delivery delivery = new Delivery(dimension, binding.inputs(dimension.definition()), null);
    storedSnapshots.forEach(each -> each.among(delivery).addStored(each.time(dimension)));

    loadedSnapshots.forEach(each -> each.among(delivery).addLoaded(each.time(dimension)));
    return delivery;
  }
}
