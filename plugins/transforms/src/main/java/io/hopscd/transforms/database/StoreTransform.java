package io.hopscd.transforms.database;

import static java.util.Objects.requireNonNull;

import io.hopscd.store.Store;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.ScdMeta;
import io.hopscd.transforms.core.ScdTransform;
import org.jspecify.annotations.Nullable;

/** A transform with a connection, whose running statement a stop interrupts. */
public abstract class StoreTransform<M extends ScdMeta> extends ScdTransform<M> {
  private volatile @Nullable Store connected;

  protected StoreTransform(Placement at, M meta) {
    super(at, meta);
  }

  protected final void connect(TableSettings table) {
    connected = own(OpenStore.connect(context(), this, table)).store();
  }

  protected final Store store() {
    return requireNonNull(connected);
  }

  @Override
  public final void stopRunning() {
    Store store = connected;
    if (store != null) {
      store.session().cancel();
    }
  }
}
