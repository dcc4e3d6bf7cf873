package io.hopscd.core.adoption;

import static java.util.Objects.requireNonNullElse;

import io.hopscd.core.binding.Dimension;
import io.hopscd.core.definition.Attribute;
import io.hopscd.core.fold.AttributeState;
import io.hopscd.core.journal.Entries;
import io.hopscd.core.journal.EntryKind;
import io.hopscd.core.value.Time;
import io.hopscd.core.value.Times;
import io.hopscd.core.value.Values;
import io.hopscd.core.version.Layout;
import io.hopscd.core.version.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The journal entries that stand for the versions of an adopted table. */
public final class Seeds {
  private final Dimension dimension;
  private final Layout layout;
  private final Entries entries;
  private final Time adoptedUpTo;
  private final @Nullable String marks;
  private final int[] previousPlaces;
  private final int[] currentPlaces;

  /** {@code adoptedUpTo} is the time for a row that has none of its own. */
  public Seeds(Dimension dimension, Time adoptedUpTo) {
    this.dimension = dimension;
    this.adoptedUpTo = adoptedUpTo;
    layout = dimension.layout();
    entries = dimension.entries();
    marks = entries.marks(attribute -> true);
    previousPlaces = AttributeState.places(dimension, Attribute::previousColumn);
    currentPlaces = AttributeState.places(dimension, Attribute::currentColumn);
  }

  /** Takes a key's live versions in time order. */
  public List<@Nullable Object[]> of(List<@Nullable Object[]> versions) {
    List<@Nullable Object[]> seeds = new ArrayList<>();
    for (int i = 0; i < versions.size(); i++) {
      @Nullable Object[] version = versions.get(i);
      Time first = changeTime(version, Role.FIRST_CHANGE);
      Time last = changeTime(version, Role.LAST_CHANGE);
      Time start =
          Stream.of(changeTime(version, Role.START), first, last, adoptedUpTo)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
      boolean deleted = dimension.flags().isSet(version, Role.DELETED);
      if (!deleted || !layout.has(Role.START)) {
        seeds.add(withValues(entry(version, start, EntryKind.ADOPTED), version));
        addChanges(version, start, first, last, seeds);
      }
      Time end = layout.time(version, Role.END);
      Time next = i + 1 < versions.size() ? layout.time(versions.get(i + 1), Role.START) : null;
      if (deleted) {
        Time ended = layout.has(Role.START) ? start : requireNonNullElse(last, start);
        seeds.add(entry(version, ended, EntryKind.ADOPTED_END));
        if (layout.has(Role.START)) {
          addChanges(version, start, first, last, seeds);
        }
      } else if (end != null
          && !dimension.isOpen(version)
          && !dimension.ends().touches(end, next)) {
        seeds.add(entry(version, dimension.ends().startAfter(end), EntryKind.ADOPTED_END));
      }
    }
    if (!seeds.isEmpty()) {
      @Nullable Object[] latest = versions.get(versions.size() - 1);
      Time time = entries.time(seeds.get(seeds.size() - 1));
      addFurtherColumns(latest, time, EntryKind.ADOPTED_PREVIOUS, previousPlaces, seeds);
      addFurtherColumns(latest, time, EntryKind.ADOPTED_LATEST, latestPlaces(latest), seeds);
    }
    return seeds;
  }

  /** The ranges may be days where the change times are instants. */
  private @Nullable Time changeTime(@Nullable Object[] version, Role role) {
    Time time = layout.time(version, role);
    return time == null ? null : dimension.changeTime().conformInOrder(time);
  }

  private void addChanges(
      @Nullable Object[] version,
      Time start,
      @Nullable Time first,
      @Nullable Time last,
      List<@Nullable Object[]> seeds) {
    Time earliest = Times.later(start, requireNonNullElse(first, start));
    Time latest = Times.later(earliest, requireNonNullElse(last, earliest));
    if (!Times.same(start, latest)) {
      seeds.add(entry(version, earliest, EntryKind.ADOPTED_CHANGE));
    }
    if (!Times.same(earliest, latest)) {
      seeds.add(entry(version, latest, EntryKind.ADOPTED_CHANGE));
    }
  }

  private @Nullable Object[] entry(@Nullable Object[] version, Time time, EntryKind kind) {
    Object source = layout.get(version, Role.SOURCE);
    return entries.create(
        version,
        source == null ? null : source.toString(),
        dimension.changeTime().conformInOrder(time),
        kind);
  }

  private @Nullable Object[] withValues(@Nullable Object[] entry, @Nullable Object[] version) {
    System.arraycopy(version, 0, entry, 0, entries.keys().length + previousPlaces.length);
    entries.setMarks(entry, marks);
    return entry;
  }

  /**
   * The columns of type 6 that are ahead of the last version. Changes that came after a key had
   * ended are in them alone.
   */
  private int[] latestPlaces(@Nullable Object[] version) {
    int[] places = currentPlaces.clone();
    for (int i = 0; i < places.length; i++) {
      Object own = version[entries.keys().length + i];
      boolean ahead =
          places[i] >= 0
              && !Values.same(own, version[places[i]])
              && (!dimension.isCurrent(version)
                  || dimension
                      .definition()
                      .attributes()
                      .get(i)
                      .comparison()
                      .same(own, version[places[i]]));
      places[i] = ahead ? places[i] : -1;
    }
    return places;
  }

  private void addFurtherColumns(
      @Nullable Object[] version,
      Time time,
      EntryKind kind,
      int[] places,
      List<@Nullable Object[]> seeds) {
    String sent = entries.marks(i -> places[i] >= 0);
    if (sent != null) {
      @Nullable Object[] entry = entry(version, time, kind);
      for (int i = 0; i < places.length; i++) {
        entry[entries.keys().length + i] = places[i] < 0 ? null : version[places[i]];
      }
      entries.setMarks(entry, sent);
      seeds.add(entry);
    }
  }
}
