package io.hopscd.hop.gui.proposal;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.definition.DataTypes;
import io.hopscd.core.definition.ScdType;
import io.hopscd.core.definition.Source;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.core.value.Widening;
import io.hopscd.hop.metadata.AttributeSettings;
import io.hopscd.hop.metadata.ConventionSettings;
import io.hopscd.hop.metadata.KeySettings;
import io.hopscd.hop.metadata.RenameSettings;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.metadata.SourceSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Adds to a definition what its sources' fields suggest, and changes nothing that it has. */
public final class FieldProposal {
  private static final String DELETE_CODES = "D, DELETE";

  /** Listed, so that a code that is neither fails the load instead of passing for a change. */
  private static final String CHANGE_CODES = "I, INSERT, C, CREATE, R, READ, U, UPDATE";

  private final ScdDimension dimension;
  private final UnaryOperator<String> variables;
  private final Map<SourceFields, SourceSettings> sources = new LinkedHashMap<>();

  private FieldProposal(
      ScdDimension dimension, List<SourceFields> incoming, UnaryOperator<String> variables) {
    this.dimension = dimension;
    this.variables = variables;
    // The journal stores source names, so a definition's only source keeps its name.
    boolean keepsOnlySource =
        incoming.size() == 1
            && dimension.getSources().size() <= 1
            && !dimension.getAttributes().isEmpty();
    for (SourceFields source : incoming) {
      Optional<SourceSettings> listed =
          dimension.getSources().stream()
              .filter(known -> keepsOnlySource || same(known.getName(), source.name()))
              .findFirst();
      sources.put(
          source,
          listed.orElseGet(
              () -> keepsOnlySource ? new SourceSettings(Source.IMPLICIT) : addSource(source)));
    }
  }

  /** Adds new sources, the key if there is none, and an attribute for each field without a use. */
  public static void extend(
      ScdDimension dimension, List<SourceFields> incoming, UnaryOperator<String> variables) {
    FieldProposal proposal = new FieldProposal(dimension, incoming, variables);
    if (dimension.getKeys().isEmpty()) {
      proposal.addKeys();
    }
    proposal.sources.keySet().forEach(proposal::mapKey);
    proposal.addAttributes();
  }

  /** The field that dates a source's rows. Empty where the load does. */
  public static String timeField(ScdDimension dimension, SourceSettings source) {
    if (source.getTiming() == Source.Timing.LOAD_TIME) {
      return "";
    }
    return source.getTimeField().isEmpty() ? dimension.getTimeField() : source.getTimeField();
  }

  private boolean same(String setting, String name) {
    return variables.apply(setting).equalsIgnoreCase(name);
  }

  private SourceSettings addSource(SourceFields incoming) {
    SourceSettings source = new SourceSettings(incoming.name());
    List<Field> fields = incoming.fields();
    if (incoming.find(variables.apply(dimension.getTimeField())).isEmpty()) {
      String time = FieldPurpose.TIME.nameAmong(fields);
      if (dimension.getTimeField().isEmpty() && dimension.getSources().isEmpty()) {
        dimension.setTimeField(time);
      } else if (time.isEmpty()) {
        source.setTiming(Source.Timing.LOAD_TIME);
      } else {
        source.setTimeField(time);
      }
    }
    source.setSequenceField(FieldPurpose.SEQUENCE.nameAmong(fields));
    source.setDeleteField(FieldPurpose.DELETE_FLAG.nameAmong(fields));
    if (source.getDeleteField().isEmpty() && FieldPurpose.OPERATION.among(fields).isPresent()) {
      source.setDeleteField(FieldPurpose.OPERATION.nameAmong(fields));
      source.setDeleteCodes(DELETE_CODES);
      source.setChangeCodes(CHANGE_CODES);
    }
    dimension.getSources().add(source);
    return source;
  }

  /** The fields that the definition does not read yet. */
  private List<Field> unused(SourceFields incoming) {
    SourceSettings source = requireNonNull(sources.get(incoming));
    List<String> used =
        new ArrayList<>(
            List.of(FieldProposal.timeField(dimension, source), source.getDeleteField()));
    Stream.of(source.getSequenceField().split(",")).map(String::strip).forEach(used::add);
    dimension.getKeys().forEach(key -> used.add(key.getName()));
    dimension.getAttributes().forEach(attribute -> used.add(attribute.getName()));
    renames(incoming).forEach(rename -> used.add(rename.getField()));
    return incoming.fields().stream()
        .filter(field -> used.stream().noneMatch(name -> same(name, field.name())))
        .toList();
  }

  private Stream<RenameSettings> renames(SourceFields incoming) {
    String source = variables.apply(requireNonNull(sources.get(incoming)).getName());
    return dimension.getRenames().stream()
        .filter(rename -> rename.getSource().isEmpty() || same(rename.getSource(), source));
  }

  /** Several sources that all start with the same run of identifiers have a composite key. */
  private void addKeys() {
    List<Field> first = sources.keySet().stream().findFirst().map(this::unused).orElse(List.of());
    List<Field> shared =
        first.stream()
            .filter(
                field ->
                    sources.keySet().stream()
                        .allMatch(source -> source.find(field.name()).isPresent()))
            .toList();
    List<Field> keys =
        sources.size() < 2
            ? List.of()
            : first.stream()
                .takeWhile(
                    field ->
                        shared.contains(field)
                            && FieldPurpose.KEY.among(List.of(field)).isPresent())
                .toList();
    if (keys.isEmpty()) {
      keys =
          FieldPurpose.KEY
              .among(shared)
              .or(
                  () ->
                      first.stream()
                          .findFirst()
                          .filter(shared::contains)
                          .filter(field -> sources.size() > 1))
              .or(() -> FieldPurpose.KEY.among(first))
              .or(() -> Stream.concat(shared.stream(), first.stream()).findFirst())
              .stream()
              .toList();
    }
    for (Field field : keys) {
      KeySettings key = new KeySettings(field.name());
      key.setDataType(dataType(field));
      dimension.getKeys().add(key);
    }
  }

  /** A source that lacks a one-column key may have it under another name. */
  private void mapKey(SourceFields incoming) {
    if (dimension.getKeys().size() != 1) {
      return;
    }
    String key = variables.apply(dimension.getKeys().get(0).getName());
    if (incoming.find(key).isEmpty()
        && renames(incoming).noneMatch(rename -> same(rename.getColumn(), key))) {
      String source = requireNonNull(sources.get(incoming)).getName();
      FieldPurpose.KEY
          .among(unused(incoming))
          .ifPresent(
              field -> dimension.getRenames().add(new RenameSettings(source, field.name(), key)));
    }
  }

  private void addAttributes() {
    ConventionSettings table = dimension.getConventions();
    List<String> bookkeeping =
        List.of(
            table.getSurrogateKeyColumn(),
            table.getFromColumn(),
            table.getToColumn(),
            table.getVersionColumn(),
            table.getCurrentFlagColumn());
    for (SourceFields incoming : sources.keySet()) {
      for (Field field : unused(incoming)) {
        String name = field.name();
        if (bookkeeping.stream().anyMatch(column -> same(column, field.name()))) {
          name = "source_" + name;
          dimension.getRenames().add(new RenameSettings("", field.name(), name));
        }
        AttributeSettings attribute = new AttributeSettings(name, ScdType.TYPE_2);
        attribute.setDataType(dataType(field));
        dimension.getAttributes().add(attribute);
      }
    }
  }

  /** The type that holds this field of every source. */
  private String dataType(Field field) {
    return DataTypes.name(
        sources.keySet().stream()
            .flatMap(source -> source.find(field.name()).stream())
            .map(Field::type)
            .reduce(
                field.type(),
                (left, right) ->
                    left.kind().matches(right.kind()) ? Widening.of(left, right) : ValueType.TEXT));
  }
}
