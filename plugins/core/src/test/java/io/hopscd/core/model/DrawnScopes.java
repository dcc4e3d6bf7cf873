package io.hopscd.core.model;

import io.hopscd.core.model.Trial.Trait;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Snapshots or full extracts of one region each, with keys that move between the regions. */
public final class DrawnScopes implements DrawnSource {
  private final boolean extracts;
  private final List<Load> loads = new ArrayList<>();

  /** What an extract said of a key: a row, or null. */
  private record Word(LocalDateTime time, String region, Row row) {}

  public DrawnScopes(Dice dice) {
    extracts = dice.chance(2);
    for (String region : List.of("EU", "US", "XA")) {
      for (int day = 4 + dice.below(3); day < 16; day += 2 + dice.below(4)) {
        // Its first row keeps an extract from being empty.
        List<Row> rows = new ArrayList<>();
        for (String key :
            Stream.concat(Stream.of(region), KEYS.stream().filter(any -> dice.chance(3)))
                .toList()) {
          rows.add(
              new Row(
                  key,
                  dice.pick("x", "x", "y"),
                  region,
                  DrawnSource.day(extracts ? dice.pick(1, 1, day - 3, day - 1) : day),
                  0,
                  "u",
                  null));
        }
        loads.add(new Load(DrawnSource.day(day), rows));
      }
    }
  }

  @Override
  public String settings() {
    return "scopeField:'w', delivery:'%s'".formatted(extracts ? "FULL_EXTRACT" : "SNAPSHOTS");
  }

  @Override
  public List<Load> loads() {
    return loads;
  }

  @Override
  public List<Change> changes(String key, List<Load> counted, Trial trial) {
    List<Word> all =
        counted.stream()
            .map(
                load ->
                    new Word(
                        load.time(),
                        load.rows().get(0).w(),
                        load.rows().stream()
                            .filter(row -> row.key().equals(key))
                            .findAny()
                            .orElse(null)))
            .sorted(Comparator.comparing(Word::time).thenComparing(Word::region))
            .toList();
    List<Word> story = new ArrayList<>();
    for (LocalDateTime time : all.stream().map(Word::time).distinct().toList()) {
      Word last = story.isEmpty() ? null : story.get(story.size() - 1);
      List<Word> now = all.stream().filter(word -> word.time().equals(time)).toList();
      Word found =
          now.stream()
              .filter(word -> word.row() != null)
              .max(Comparator.comparing(word -> changedAt(word, all)))
              .orElse(null);
      if (found != null) {
        if (last != null && last.row() == null && isMove(last, found, all)) {
          trial.note(Trait.MOVE_BETWEEN_SCOPES, true);
          story.set(
              story.size() - 1,
              new Word(last.time(), last.region(), story.get(story.size() - 2).row()));
        }
        story.add(found);
      } else if (last != null && last.row() != null) {
        now.stream().filter(word -> word.region().equals(last.region())).forEach(story::add);
      }
    }
    trial.note(Trait.KEY_ENDED_IN_ITS_SCOPE, story.stream().anyMatch(word -> word.row() == null));
    return dated(key, story);
  }

  /** A row of a snapshot is as old as the first of the snapshots that had it in a row. */
  private LocalDateTime changedAt(Word word, List<Word> all) {
    Word before = null;
    for (Word other : all) {
      before =
          other.region().equals(word.region()) && other.time().isBefore(word.time())
              ? other
              : before;
    }
    boolean repeats =
        !extracts
            && before != null
            && before.row() != null
            && before.row().v().equals(word.row().v());
    return repeats ? changedAt(before, all) : word.row().time();
  }

  private boolean isMove(Word lost, Word found, List<Word> all) {
    boolean lookedBetween =
        all.stream()
            .filter(
                word ->
                    word != lost
                        && !word.time().isBefore(lost.time())
                        && word.time().isBefore(found.time()))
            .anyMatch(
                word ->
                    word.region().equals(lost.region()) || word.region().equals(found.region()));
    return !lost.region().equals(found.region())
        && (!lookedBetween || (extracts && !found.row().time().isAfter(lost.time())));
  }

  private List<Change> dated(String key, List<Word> story) {
    List<Change> changes = new ArrayList<>();
    for (Word word : story) {
      Change said = changes.isEmpty() ? null : changes.get(changes.size() - 1);
      if (word.row() == null) {
        changes.add(DrawnSource.delete(key, word.time(), 0));
      } else if (extracts && (said == null || word.row().time().isAfter(said.time()))) {
        changes.add(word.row().values(word.row().time()));
      } else if (!extracts || !said.values().equals(word.row().values(word.time()).values())) {
        changes.add(word.row().values(word.time()));
      }
    }
    return changes;
  }
}
