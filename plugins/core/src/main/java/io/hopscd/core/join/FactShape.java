package io.hopscd.core.join;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where facts keep what the join needs. The values of a match go behind their fields.
 *
 * @param keyDate gives a fact's key date
 * @param defaults the values for a fact without a match; null to set such facts aside
 */
public record FactShape(
    List<Field> fields,
    int[] keys,
    Function<@Nullable Object[], @Nullable Time> keyDate,
    @Nullable Object @Nullable [] defaults) {

  List<Field> keyFields() {
    return Arrays.stream(keys).mapToObj(fields::get).toList();
  }
}
