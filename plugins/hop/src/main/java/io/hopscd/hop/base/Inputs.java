package io.hopscd.hop.base;

import static java.util.Objects.requireNonNull;

import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hop.pipeline.Pipeline;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.jspecify.annotations.Nullable;

/**
 * The rows coming into a transform, one lane for each hop and each copy behind it. When one source
 * feeds several lanes, waiting on one while another is full would block that source for ever, so
 * the full lane's rows move to disk.
 */
public final class Inputs implements AutoCloseable {
  private static final long PAUSE_NANOS = 500_000;

  private final ScdTransform<?> transform;
  private final List<InputHop> lanes = new ArrayList<>();
  private final Map<InputHop, List<InputHop>> relatives = new HashMap<>();
  private final int capacity;

  Inputs(ScdTransform<?> transform) {
    this.transform = transform;
    Context context = transform.context();
    capacity = ((Pipeline) transform.getPipeline()).getRowSetSize();
    for (TransformMeta origin : context.inputs()) {
      transform.getInputRowSets().stream()
          .filter(rows -> origin.getName().equalsIgnoreCase(rows.getOriginTransformName()))
          .forEach(rows -> lanes.add(new InputHop(transform, origin, rows, this::await)));
    }
    Map<InputHop, List<TransformMeta>> ancestors = new HashMap<>();
    lanes.forEach(lane -> ancestors.put(lane, lineage(context, lane.origin())));
    ancestors.forEach(
        (lane, own) ->
            relatives.put(
                lane,
                lanes.stream()
                    .filter(
                        other -> other != lane && !Collections.disjoint(own, ancestors.get(other)))
                    .toList()));
  }

  private static List<TransformMeta> lineage(Context context, TransformMeta origin) {
    List<TransformMeta> lineage = new ArrayList<>(context.at(origin).upstream());
    lineage.add(origin);
    return lineage;
  }

  public List<InputHop> lanes() {
    return lanes;
  }

  /** The one lane of a transform that relies on order. */
  public InputHop only() {
    return single(lanes, "Rows come in from more than one transform or copy");
  }

  /** The one lane from the named transform. */
  public InputHop from(String name) {
    return single(
        lanes.stream().filter(lane -> lane.origin().getName().equalsIgnoreCase(name)).toList(),
        "There must be a hop from '" + name + "', which must run in one copy");
  }

  private static InputHop single(List<InputHop> found, String problem) {
    if (found.size() != 1) {
      throw new HistoryException(
          problem
              + ": rows of several would mix in no order. Join them with SCD sorted schema merge.");
    }
    return found.get(0);
  }

  /** Reads all lanes to their ends, each as its rows arrive, into the taker made for it. */
  public void readAll(Function<InputHop, Consumer<@Nullable Object[]>> takerFor) {
    Map<InputHop, Consumer<@Nullable Object[]>> takers = new HashMap<>();
    List<InputHop> open = new ArrayList<>(lanes);
    while (!open.isEmpty()) {
      boolean idle = true;
      for (InputHop lane : List.copyOf(open)) {
        if (lane.isReady()) {
          idle = false;
          if (!lane.drainReady(takers.computeIfAbsent(lane, takerFor))) {
            open.remove(lane);
          }
        }
      }
      if (idle) {
        pause();
      }
    }
  }

  private void await(InputHop waiting) {
    boolean moved = false;
    for (InputHop other : requireNonNull(relatives.get(waiting))) {
      moved |= other.moveToDiskIfHolding(capacity / 2);
    }
    if (!moved) {
      pause();
    }
  }

  /** Blocking on the queue instead would wake this thread for every single row. */
  private void pause() {
    transform.requireRunning();
    LockSupport.parkNanos(PAUSE_NANOS);
  }

  @Override
  public void close() {
    lanes.forEach(InputHop::close);
  }
}
