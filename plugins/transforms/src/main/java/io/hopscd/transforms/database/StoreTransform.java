package io.hopscd.transforms.database;

import static java.util.Objects.requireNonNull;

import io.hopscd.store.Store;
import io.hopscd.store.sql.TableName;
import io.hopscd.timeline.HistoryException;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.core.ScdMeta;
import io.hopscd.transforms.core.ScdTransform;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transform with a connection, whose running statement a stop interrupts. */
public abstract class StoreTransform<M extends ScdMeta> extends ScdTransform<M> {
  private static final String LOCKS = "hop-scd.locks";

  private volatile @Nullable Store connected;

  protected StoreTransform(Placement at, M meta) {
    super(at, meta);
  }

  protected final void connect(TableSettings table) {
    connected = own(OpenStore.connect(context(), this, table)).store();
  }

  /** Call while preparing, so that no transform has read anything stored before this returns. */
  protected final void connectAndLock(TableSettings table) {
    Context context = context();
    TableName name = table.name(context);
    String claim =
        LOCKS + table.database(context).getName() + "/" + name.toString().toLowerCase(Locale.ROOT);
    Map<String, Object> claims = getPipeline().getExtensionDataMap();
    synchronized (claims) {
      Object other = claims.putIfAbsent(claim, getTransformName());
      if (other != null) {
        throw new HistoryException(
            "'%s' loads table %s too. Let one transform of a pipeline write it."
                .formatted(other, name));
      }
    }
    connect(table);
    Patience.await(
        context,
        getLogChannel(),
        "another load of table " + name + " to end",
        () -> {
          requireRunning();
          return store().dialect().tryLock(name);
        });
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
