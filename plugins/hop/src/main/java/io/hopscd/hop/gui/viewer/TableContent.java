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
 * The rows of a table. A cell's text is made when it comes into view.
 *
 * @param colors the colour of an item's row
 */
record TableContent<T>(List<TableField<T>> columns, List<T> items, Function<T, ThemeColor> colors) {
  record TableField<T>(String name, Function<T, @Nullable Object> value) {
    String title() {
      return Captions.of(name);
    }

    String cell(T entry) {
      return Captions.of(value.apply(entry));
    }
  }

  static <T> TableContent<T> empty() {
    return new TableContent<>(List.of(), List.of(), entry -> ThemeColor.TEXT);
  }

  /** The columns that place a row come first, since there may be hundreds of attributes. */
  static TableContent<Version> ofVersions(KeyView history) {
    Layout layout = history.layout();
    List<TableField<Version>> columns = new ArrayList<>();
    columns.add(own("State", history::describe));
    Stream.of(
            layout.all(Role.SURROGATE_KEY),
            layout.all(Role.START, Role.END),
            layout.all(Role.ATTRIBUTE, Role.OVERWRITTEN),
            IntStream.range(0, layout.size()).toArray())
        .flatMapToInt(IntStream::of)
        .distinct()
        .filter(i -> layout.roles().get(i) != Role.KEY)
        .forEach(
            i -> columns.add(new TableField<>(layout.fields().get(i).name(), v -> v.row()[i])));
    return new TableContent<>(
        columns,
        history.versions(),
        version ->
            switch (version.state()) {
              case RETIRED, PLACEHOLDER -> ThemeColor.MUTED;
              case DELETED, OVERLAPPING -> ThemeColor.DELETE;
              case CURRENT, PAST -> ThemeColor.TEXT;
            });
  }

  static TableContent<Change> ofChanges(KeyView history) {
    Entries entries = history.stored().dimension().entries();
    List<Attribute> attributes = history.stored().dimension().definition().attributes();
    List<TableField<Change>> columns = new ArrayList<>();
    columns.add(own("Kind", change -> Captions.marks(change.marks())));
    columns.add(own("Time", Change::time));
    columns.add(own("Source", change -> requireNonNullElse(change.source(), "")));
    columns.add(own("Load", Change::load));
    columns.add(own("Sequence", c -> requireNonNullElse(entries.sequence(c.entry()), "")));
    for (int i = 0; i < attributes.size(); i++) {
      int attribute = i;
      columns.add(
          new TableField<>(
              attributes.get(i).name(),
              c ->
                  entries.isSent(c.entry(), attribute) ? entries.value(c.entry(), attribute) : ""));
    }
    return new TableContent<>(
        columns,
        history.changes(),
        c -> c.marks().contains(Mark.CHANGE) ? ThemeColor.TEXT : c.marks().iterator().next().color);
  }

  private static <T> TableField<T> own(String key, Function<T, @Nullable Object> value) {
    return new TableField<>(MESSAGES.get("Column." + key), value);
  }
}
