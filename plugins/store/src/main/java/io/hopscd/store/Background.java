package io.hopscd.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs one job at a time beside the caller, so that the database works while the next is made. */
public final class Background implements AutoCloseable {
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(job -> new Thread(job, "hop-scd database"));
  private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

  /** Waits for the job before, and throws what that threw. */
  public void run(Runnable job) {
    await();
    running = CompletableFuture.runAsync(job, worker);
  }

  public void await() {
    try {
      running.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Returns once the connection is free, so that a rollback cannot be overtaken by a write. */
  @Override
  public void close() {
    running.handle((done, failure) -> null).join();
    worker.shutdown();
  }
}
