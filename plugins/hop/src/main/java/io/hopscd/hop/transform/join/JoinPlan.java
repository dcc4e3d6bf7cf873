package io.hopscd.hop.transform.join;

import io.hopscd.core.join.FactShape;
import io.hopscd.core.join.VersionShape;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.HopTypes;
import io.hopscd.hop.transform.recipe.ifnull.FieldDefault;
import io.hopscd.hop.transform.recipe.ifnull.IfNullMeta;
import io.hopscd.timeline.HistoryException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.core.row.IValueMeta;
import org.apache.hop.core.row.RowMeta;
import org.jspecify.annotations.Nullable;

/** The settings of a join, bound to the fields of its facts and its versions. */
final class JoinPlan {
  private final Context context;
  private final TemporalJoinMeta meta;
  private final IRowMeta factRow;
  private final List<Field> factTypes;
  private final int[] factKeys;
  private final VersionShape versions;
  private final IRowMeta output;
  private final IRowMeta added = new RowMeta();
  private final List<FieldDefault> defaults = new ArrayList<>();

  JoinPlan(Context context, TemporalJoinMeta meta, IRowMeta factRow, JoinVersions history) {
    this.context = context;
    this.meta = meta;
    this.factRow = factRow;
    factTypes = JoinVersions.typesOf(factRow);
    output = factRow.clone();
    List<JoinKey> keys =
        meta.getKeys().isEmpty()
            ? history.keys().stream().map(name -> new JoinKey(name, name)).toList()
            : meta.getKeys();
    factKeys = new int[keys.size()];
    int[] versionKeys = new int[keys.size()];
    for (int i = 0; i < factKeys.length; i++) {
      String name = context.resolve(keys.get(i).getFactField());
      factKeys[i] = HopTypes.require(factRow, name, "key field of the facts");
      versionKeys[i] =
          HopTypes.require(
              history.row(),
              nameOr(keys.get(i).getVersionField(), name),
              "key field of the versions");
      history.types().get(versionKeys[i]).requireKeyMatch(factTypes.get(factKeys[i]));
    }
    List<String> used =
        Arrays.stream(versionKeys).mapToObj(i -> history.types().get(i).name()).toList();
    requireWholeKey(used, history.keys());
    List<ReturnedField> returned = meta.getReturned();
    int[] values = new int[returned.isEmpty() ? history.row().size() : returned.size()];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      if (!returned.isEmpty()) {
        ReturnedField listed = returned.get(i);
        values[count++] =
            HopTypes.require(history.row(), context.resolve(listed.getField()), "field to return");
        add(history.row().getValueMeta(values[i]), listed);
      } else if (!used.contains(history.types().get(i).name())) {
        values[count++] = i;
        add(history.row().getValueMeta(i), new ReturnedField());
      }
    }
    versions =
        new VersionShape(
            history.types(),
            versionKeys,
            history.from(),
            history.to(),
            Arrays.copyOf(values, count),
            history.ends());
  }

  private String nameOr(String setting, String fallback) {
    String name = context.resolve(setting);
    return name.isEmpty() ? fallback : name;
  }

  private static void requireWholeKey(List<String> used, List<String> declared) {
    if (used.isEmpty()) {
      throw new HistoryException("No key field is chosen. Choose the business key.");
    }
    if (!declared.isEmpty() && !Set.copyOf(used).equals(Set.copyOf(declared))) {
      throw new HistoryException(
          "The join is on %s, but the dimension's key is %s. Pair a field with each of its columns."
              .formatted(String.join(", ", used), String.join(", ", declared)));
    }
  }

  private void add(IValueMeta stored, ReturnedField listed) {
    IValueMeta field = stored.clone();
    field.setName(nameOr(listed.getRename(), stored.getName()));
    field.setOrigin(context.transform().getName());
    if (output.indexOfValue(field.getName()) >= 0) {
      throw new HistoryException(
          "The output would have two fields named %s. List the fields to return, and rename that one."
              .formatted(field.getName()));
    }
    output.addValueMeta(field);
    added.addValueMeta(field);
    if (!context.resolve(listed.getDefaultValue()).isEmpty()) {
      defaults.add(new FieldDefault(field.getName(), listed.getDefaultValue()));
    }
  }

  IRowMeta output() {
    return output;
  }

  VersionShape versions() {
    return versions;
  }

  /** Apart from the layout, which is known even where a variable is set only in the run. */
  FactShape facts() {
    IfNullMeta typed = new IfNullMeta();
    typed.setFields(defaults);
    boolean left = meta.getJoinType() == TemporalJoinMeta.JoinType.LEFT;
    return new FactShape(
        factTypes, factKeys, keyDate(), left ? typed.defaults(context, added) : null);
  }

  private Function<@Nullable Object[], @Nullable Time> keyDate() {
    String field = context.resolve(meta.getKeyDateField());
    String constant = context.resolve(meta.getKeyDate());
    if (field.isEmpty() == constant.isEmpty()) {
      throw new HistoryException(
          field.isEmpty()
              ? "There is no key date. Choose its field, or enter one date for all facts."
              : "There is both a key date field and a fixed key date. Clear one of them.");
    }
    if (!field.isEmpty()) {
      int place = JoinVersions.requireTime(factRow, field, "key date field");
      return fact -> (Time) fact[place];
    }
    try {
      Time time = Times.parse(constant);
      return fact -> time;
    } catch (HistoryException e) {
      throw new HistoryException("The key date: " + e.getMessage(), e);
    }
  }
}
