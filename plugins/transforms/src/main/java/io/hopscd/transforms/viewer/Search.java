package io.hopscd.transforms.viewer;

import io.hopscd.store.dimension.StoredKeyReader;
import io.hopscd.store.sql.Session;
import io.hopscd.timeline.definition.Definition;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.database.OpenStore;
import io.hopscd.transforms.database.TableSettings;
import io.hopscd.transforms.definition.ScdDimension;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One reading of one key, on a connection that is open no longer than that. */
final class Search {
  private volatile boolean cancelled;
  private volatile @Nullable Session session;

  History run(Context context, ScdDimension dimension, List<String> key) {
    Definition definition = dimension.definition(context);
    TableSettings target = dimension.getTarget();
    return new History(
        OpenStore.inspect(
            context,
            target,
            store -> {
              session = store.session();
              try {
                StoredKeyReader reader =
                    new StoredKeyReader(
                        store, target.name(context), definition, StoredKeyReader.LIMIT);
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
      Errand.inBackground(running::cancel);
    }
  }
}
