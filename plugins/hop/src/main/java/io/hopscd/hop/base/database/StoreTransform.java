package io.hopscd.hop.base.database;

import static java.util.Objects.requireNonNull;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.Placement;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.hop.base.ScdTransform;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.jdbc.table.Store;
import io.hopscd.timeline.HistoryException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transform with a connection, whose running statement a stop interrupts. */
public abstract class StoreTransform<M extends ScdMeta> extends ScdTransform<M> {
  private static final String LOCKS = "hop-scd.locks";

  private volatile @Nullable OpenStore connected;

  protected StoreTransform(Placement at, M meta) {
    super(at, meta);
  }

  protected final void connect(TableSettings table) {
    connected = own(OpenStore.connect(context(), this, table));
  }

  /** Call while preparing, so that no transform has read anything stored before this returns. */
  protected final void connectAndLock(TableSettings table) {
    Context context = context();
    TableName name = table.name(context);
    String connection = LOCKS + table.database(context).getName();
    claim(
        connection + "/" + name.toString().toLowerCase(Locale.ROOT),
        "loads table " + name + " too. Let one transform of a pipeline write it.");
    connect(table);
    if (store().dialect().hasOneWriter() && !store().session().isShared()) {
      claim(
          connection,
          "writes to this database too, which has one writer at a time. Use a transactional run"
              + " configuration, or a pipeline for each.");
    }
    LockWait.await(
        context,
        getLogChannel(),
        "another load of table " + name + " to end",
        () -> {
          requireRunning();
          return requireNonNull(connected).tryLock(name);
        });
  }

  private void claim(String what, String clash) {
    Map<String, Object> claims = getPipeline().getExtensionDataMap();
    synchronized (claims) {
      Object other = claims.putIfAbsent(what, getTransformName());
      if (other != null) {
        throw new HistoryException("'" + other + "' " + clash);
      }
    }
  }

  protected final Store store() {
    return requireNonNull(connected).store();
  }

  @Override
  public final void stopRunning() {
    OpenStore open = connected;
    if (open != null) {
      open.store().session().cancel();
    }
  }
}
