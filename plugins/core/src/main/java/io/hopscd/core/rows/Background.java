package io.hopscd.core.rows;

import org.jspecify.annotations.Nullable;

/**
 * Runs one job at a time beside the caller, so that the database works while the next is made. Each
 * job has a thread, whose end is seen even in a full heap, where a future may never complete.
 */
public final class Background implements AutoCloseable {
  private @Nullable Thread running;
  private volatile @Nullable Throwable failure;

  /** Waits for the job before, and throws what that threw. */
  public void run(Runnable job) {
    await();
    Thread thread =
        new Thread(
            () -> {
              try {
                job.run();
              } catch (RuntimeException | Error e) {
                failure = e;
              }
            },
            "hop-scd database");
    running = thread;
    thread.start();
  }

  public void await() {
    close();
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  /** Returns once the connection is free, so that a rollback cannot be overtaken by a write. */
  @Override
  public void close() {
    boolean interrupted = false;
    while (running != null && running.isAlive()) {
      try {
        running.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
