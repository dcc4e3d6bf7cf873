package io.hopscd.core.binding;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.definition.DataTypes;
import io.hopscd.core.definition.Definition;
import io.hopscd.core.definition.Signature;
import io.hopscd.core.value.Field;
import io.hopscd.core.version.Layout;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Who gave an attribute's column its type, which decides what may be done to a value to fit it. */
public enum TypeOrigin {
  /** The user stated the type, or made or altered the column. */
  CHOSEN,
  /** The first load's fields had it. That is no reason to round or to convert later values. */
  INFERRED,
  /** The table is older than this record, so values are converted but never rounded. */
  UNKNOWN;

  private static final String RECORDED = "origins of types are recorded";
  private static final String PREFIX = "origin of type.";

  /** Records the origins of columns that are new, given the types that the database made. */
  static void record(
      Map<String, String> facts, Definition definition, Layout layout, Predicate<String> exists) {
    boolean older = facts.put(RECORDED, "true") == null && Signature.hasSlots(facts);
    for (int i = 0; i < definition.attributes().size(); i++) {
      Field column = layout.fields().get(definition.keys().size() + i);
      if (definition.attributes().get(i).dataType() == null
          && (older || !exists.test(column.name()))) {
        facts.put(fact(column), (exists.test(column.name()) ? UNKNOWN : INFERRED).describe(column));
      }
    }
  }

  static TypeOrigin of(Map<String, String> facts, Attribute attribute, Field column) {
    return Stream.of(INFERRED, UNKNOWN)
        .filter(
            origin ->
                attribute.dataType() == null
                    && origin.describe(column).equals(facts.get(fact(column))))
        .findFirst()
        .orElse(CHOSEN);
  }

  public static boolean isFact(String fact) {
    return fact.equals(RECORDED) || fact.startsWith(PREFIX);
  }

  private static String fact(Field column) {
    return PREFIX + column.name().toLowerCase(Locale.ROOT);
  }

  private String describe(Field column) {
    return name().toLowerCase(Locale.ROOT) + " " + DataTypes.name(column.type());
  }
}
