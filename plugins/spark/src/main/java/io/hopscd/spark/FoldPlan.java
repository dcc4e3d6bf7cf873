package io.hopscd.spark;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.delivery.Delivery;
import io.hopscd.core.delivery.Snapshots;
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
    Delivery delivery = new Delivery(dimension, null);
    storedSnapshots.forEach(each -> each.among(delivery).addStored(each.time(dimension)));
    // Only adopted keys need to know which attributes a snapshot has.
    loadedSnapshots.forEach(each -> each.among(delivery).addLoaded(each.time(dimension), null));
    return delivery;
  }

  static Snapshots.Drop drop(Delivery delivery, SnapshotTime snapshot) {
    return requireNonNull(
        snapshot.among(delivery).loaded().get(snapshot.time(delivery.dimension())));
  }
}
