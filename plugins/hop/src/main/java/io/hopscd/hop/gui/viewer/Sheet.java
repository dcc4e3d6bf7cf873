package io.hopscd.hop.gui.viewer;

import static io.hopscd.hop.gui.viewer.Captions.MESSAGES;
import static java.util.Objects.requireNonNullElse;

import io.hopscd.core.definition.Attribute;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Things as the lines of a table. A cell's text is made when it comes into view.
 *
 * @param inks the colour of a thing's line
 */
record Sheet<T>(List<Part<T>> columns, List<T> things, Function<T, Ink> inks) {
  record Part<T>(String name, Function<T, @Nullable Object> value) {
    String title() {
      return Captions.of(name);
    }

    String cell(T thing) {
      return Captions.of(value.apply(thing));
    }
  }

  static <T> Sheet<T> empty() {
    return new Sheet<>(List.of(), List.of(), thing -> Ink.TEXT);
  }

  /** The columns that place a row come first, since there may be hundreds of attributes. */
  static Sheet<Version> ofVersions(KeyView history) {
    Layout layout = history.layout();
    List<Part<Version>> columns = new ArrayList<>();
    columns.add(own("State", version -> MESSAGES.of(version.state())));
    Stream.of(
            layout.all(Role.SURROGATE_KEY),
            layout.all(Role.START, Role.END),
            layout.all(Role.ATTRIBUTE, Role.OVERWRITTEN),
            IntStream.range(0, layout.size()).toArray())
        .flatMapToInt(IntStream::of)
        .distinct()
        .filter(i -> layout.roles().get(i) != Role.KEY)
        .forEach(i -> columns.add(new Part<>(layout.fields().get(i).name(), v -> v.row()[i])));
    return new Sheet<>(
        columns,
        history.versions(),
        version ->
            switch (version.state()) {
              case RETIRED -> Ink.MUTED;
              case DELETED, OVERLAPPING -> Ink.DELETE;
              case CURRENT, PAST -> Ink.TEXT;
            });
  }

  static Sheet<Change> ofChanges(KeyView history) {
    Entries entries = history.stored().dimension().entries();
    List<Attribute> attributes = history.stored().dimension().definition().attributes();
    List<Part<Change>> columns = new ArrayList<>();
    columns.add(own("Kind", change -> Captions.marks(change.marks())));
    columns.add(own("Time", Change::time));
    columns.add(own("Source", change -> requireNonNullElse(change.source(), "")));
    columns.add(own("Load", Change::load));
    columns.add(own("Sequence", c -> requireNonNullElse(entries.sequence(c.entry()), "")));
    for (int i = 0; i < attributes.size(); i++) {
      int attribute = i;
      columns.add(
          new Part<>(
              attributes.get(i).name(),
              c ->
                  entries.isSent(c.entry(), attribute) ? entries.value(c.entry(), attribute) : ""));
    }
    return new Sheet<>(
        columns,
        history.changes(),
        c -> c.marks().contains(Mark.CHANGE) ? Ink.TEXT : c.marks().iterator().next().ink);
  }

  private static <T> Part<T> own(String key, Function<T, @Nullable Object> value) {
    return new Part<>(MESSAGES.get("Column." + key), value);
  }
}
