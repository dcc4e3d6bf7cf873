package io.hopscd.hop.gui.viewer;

import io.hopscd.core.definition.Definition;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.database.OpenStore;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.jdbc.dimension.KeyRecordsReader;
import io.hopscd.jdbc.sql.Session;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One reading of one key, on a connection that is open no longer than that. */
final class Search {
  private volatile boolean cancelled;
  private volatile @Nullable Session session;

  KeyView run(Context context, ScdDimension dimension, List<String> key) {
    Definition definition = dimension.definition(context);
    TableSettings target = dimension.getTarget();
    return new KeyView(
        OpenStore.inspect(
            context,
            target,
            store -> {
              session = store.session();
              try {
                KeyRecordsReader reader =
                    new KeyRecordsReader(
                        store, target.name(context), definition, KeyRecordsReader.LIMIT);
                if (cancelled) {
                  throw new CancellationException();
                }
                return reader.read(key);
              } finally {
                session = null;
              }
            }));
  }

  /** Returns at once. */
  void cancel() {
    cancelled = true;
    Session running = session;
    if (running != null) {
      BackgroundRead.inBackground(running::cancel);
    }
  }
}
