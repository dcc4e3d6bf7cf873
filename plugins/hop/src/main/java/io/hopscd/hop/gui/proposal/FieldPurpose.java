package io.hopscd.hop.gui.proposal;

import io.hopscd.core.value.Field;
import io.hopscd.core.value.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a source's field is usually for, going by its name and type. */
final class FieldPurpose {
  static final FieldPurpose TIME =
      new FieldPurpose(
          Set.of(Kind.TIME, Kind.TEXT),
          "(last_?)?(changed?|updated?|modified|modification)_?(at|on|ts|time|timestamp|date|dt)?",
          "(event|commit|effective|snapshot|extract|load)_?(at|ts|time|timestamp|date|dt)|as_?of(_date)?|valid_from|ts|timestamp",
          "(row|record|sys|src|source|date)_?(last_?)?(changed|updated|modified)(_?(at|on|ts|date))?");
  static final FieldPurpose DELETE_FLAG =
      new FieldPurpose(
          Set.of(Kind.BOOLEAN, Kind.INTEGER, Kind.DECIMAL, Kind.TEXT),
          "_*(is_?|fivetran_)?deleted(_?(flag|ind))?|del(ete)?_?(flag|ind)");
  static final FieldPurpose OPERATION =
      new FieldPurpose(
          Set.of(Kind.TEXT),
          "_*op|(_+|cdc_|change_|dml_)(op|operation)|change_type|op_(code|type)");
  static final FieldPurpose SEQUENCE =
      new FieldPurpose(
          Set.of(Kind.INTEGER, Kind.DECIMAL),
          "_*(change_|cdc_|event_)?(seq|seq_no|sequence|lsn|scn)|(change|event)_id");
  static final FieldPurpose KEY =
      new FieldPurpose(
          Set.of(Kind.TEXT, Kind.INTEGER, Kind.DECIMAL, Kind.UUID),
          "(business|natural)_?key",
          "(?!(batch|load|run|job)_)((.*_)?(id|key|bk|uuid)|.*(?-i:[a-z]I[dD]))");

  private final Set<Kind> kinds;
  private final List<Pattern> names;

  /** The likeliest names come first. */
  private FieldPurpose(Set<Kind> kinds, String... names) {
    this.kinds = kinds;
    this.names =
        Stream.of(names).map(name -> Pattern.compile(name, Pattern.CASE_INSENSITIVE)).toList();
  }

  Optional<Field> among(List<Field> fields) {
    return names.stream()
        .flatMap(name -> fields.stream().filter(field -> name.matcher(field.name()).matches()))
        .filter(field -> kinds.contains(field.type().kind()))
        .findFirst();
  }

  /** Empty if there is none. */
  String nameAmong(List<Field> fields) {
    return among(fields).map(Field::name).orElse("");
  }
}
