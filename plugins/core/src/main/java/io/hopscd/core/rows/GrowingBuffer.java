package io.hopscd.core.rows;

import java.nio.ByteBuffer;

/** Collects the bytes that an encoder writes, and hands them over a piece at a time. */
public abstract class GrowingBuffer {
  private static final int LONGEST_FIXED = 32;

  private ByteBuffer buffer = ByteBuffer.allocate(1 << 12);

  public final int size() {
    return buffer.position();
  }

  /** The bytes written so far, valid until the next write. */
  public final ByteBuffer drain() {
    ByteBuffer written = buffer.duplicate().flip();
    buffer.clear();
    return written;
  }

  /** Where to write, until the next call: room for {@code bytes} and one value of a fixed size. */
  protected final ByteBuffer reserve(int bytes) {
    int needed = buffer.position() + bytes + LONGEST_FIXED;
    if (needed > buffer.capacity()) {
      buffer = ByteBuffer.allocate(needed + needed / 2).put(buffer.flip());
    }
    return buffer;
  }
}
