package io.hopscd.it.benchmark;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A loopback proxy that counts round trips, and makes each take longer. */
final class LatencyProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong roundTrips = new AtomicLong();
  private final AtomicLong connections = new AtomicLong();
  private final Duration latency;

  LatencyProxy(String host, int port, Duration latency) throws IOException {
    this.latency = latency;
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(host, port);
            connections.incrementAndGet();
            AtomicBoolean asked = new AtomicBoolean();
            threads.submit(() -> pump(client, server, () -> asked.set(true)));
            threads.submit(() -> pump(server, client, () -> delayIf(asked.getAndSet(false))));
          }
        });
  }

  /** A round trip is the first answer after anything that the client sent. */
  private void delayIf(boolean answers) {
    if (answers) {
      roundTrips.incrementAndGet();
      LockSupport.parkNanos(latency.toNanos());
    }
  }

  private static Void pump(Socket from, Socket to, Runnable beforePassing) throws IOException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int read; (read = from.getInputStream().read(buffer)) >= 0; ) {
        beforePassing.run();
        to.getOutputStream().write(buffer, 0, read);
      }
    }
    return null;
  }

  int port() {
    return listener.getLocalPort();
  }

  long roundTrips() {
    return roundTrips.get();
  }

  long connections() {
    return connections.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
