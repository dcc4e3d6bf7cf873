package io.hopscd.hop.base;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hop.pipeline.transform.stream.IStream;

/** A setting that names the transform at the other end of a special hop. */
public record Link(
    IStream.StreamType type, String description, Supplier<String> get, Consumer<String> set) {}
