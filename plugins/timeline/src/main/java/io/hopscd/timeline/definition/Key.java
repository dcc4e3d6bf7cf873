package io.hopscd.timeline.definition;

import io.hopscd.timeline.value.ValueType;
import org.jspecify.annotations.Nullable;

/** A column of the business key. Without a type, it has the table's or the incoming field's. */
public record Key(String name, @Nullable ValueType dataType) {}
