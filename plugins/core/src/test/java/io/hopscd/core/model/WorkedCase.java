package io.hopscd.core.model;

import java.util.List;

/**
 * Loads in {@link Notation} and the history that they must give, on any engine.
 *
 * @param settings for {@link Definitions#with}
 * @param keys the surrogate keys by business key and start, retired rows too; empty if any will do
 * @param refusal what the last load fails with; empty if it succeeds
 */
public record WorkedCase(
    String name, String settings, String loads, String history, String keys, String refusal) {
  private static final String TWO =
      "sources:[{name:'A'},{name:'B'}], attributes:[{name:'v',sources:'A'},{name:'w',sources:'B',dataType:'TEXT'}]";
  private static final String LOW = "conventions:{startAtLowDate:true}";
  private static final String DELETES = "sources:[{name:'A',deleteField:'gone'}]";
  private static final String SNAPSHOTS = "sources:[{name:'A',delivery:'SNAPSHOTS'}]";
  private static final String PAIR = "keys:[{name:'k'},{name:'k2'}]";

  public static final List<WorkedCase> ALL =
      List.of(
          of("Several changes in a load", "", "red@1 blue@2 red@4", "red[1,2) blue[2,4) red[4,*)"),
          of(
              "Two sources, one instant",
              TWO,
              "A: Arn@1 Bex@5; B: T1@5",
              "Arn,NULL[1,5) Bex,T1[5,*)"),
          of("Delivered twice", "", "zinc@2 zinc@2", "zinc[2,*)"),
          of("Replay", "", "low@1 high@2 | low@1 high@2", "low[1,2) high[2,*)").withKeys("1 2"),
          of("Low date, second load", LOW, "a@1 b@2 | c@3", "a[1900,2) b[2,3) c[3,*)"),
          of(
              "Empty source",
              "sources:[{name:'A'},{name:'B'}], attributes:[{name:'v',sources:'A'},{name:'w',sources:'B'}]",
              "A: Arn@1; B:",
              "Arn,NULL[1,*)"),
          of("Only new keys", "", "k1:a@1 | k2:b@2", "k1:a[1,*) k2:b[2,*)"),
          of("Tie", "sources:[{name:'A',sequenceField:'seq'}]", "sent@2#2 packed@2#1", "sent[2,*)"),
          of("Tie without a sequence", "", "new@1 | sent@2 packed@2", "new[1,*)")
              .refused("sequence"),
          of(
              "Tie, last row wins",
              "sources:[{name:'A',lastRowWins:true}]",
              "sent@2 packed@2",
              "packed[2,*)"),
          of(
              "Composite keys",
              PAIR,
              "41/5:x@1 p-/q:x@1 | 4/15:y@2 p/-q:y@2",
              "4/15:y[2,*) 41/5:x[1,*) p/-q:y[2,*) p-/q:x[1,*)"),
          of("Dictionary order", "", "a1:x@1 B2:y@1", "B2:y[1,*) a1:x[1,*)"),
          of(
              "Whole seconds",
              "conventions:{unit:'SECOND'}",
              "a@1T10:00:00.6 | a@1T10:00:00.6 | b@1T10:00:07.7",
              "a[1T10:00:00,1T10:00:07) b[1T10:00:07,*)"),
          of(
              "Inclusive days",
              "conventions:{unit:'DAY',inclusive:true}",
              "a@1 | b@3",
              "a[1,2] b[3,*]"),
          of(
                  "Days, replay",
                  "conventions:{unit:'DAY'}",
                  "a@2T10:00 | b@2T15:00 | a@2T10:00",
                  "b[2,*)")
              .withKeys("1"),
          of("All NULL", "", "NULL@1 a@2", "NULL[1,2) a[2,*)"),
          of(
              "Before the first change",
              TWO + "," + LOW,
              "A: x@5; B: T@5 | A: x@3",
              "x,NULL[1900,5) x,T[5,*)"),
          of("Delete, then first insert", DELETES + "," + LOW, "delete@2 a@5", "a[1900,*)"),
          of("Late change", "", "a@1 c@5 | b@4", "a[1,4) b[4,5) c[5,*)").withKeys("1 3 2"),
          of(
              "Late, in a quiet stretch",
              "",
              "mint@1 mint@6 | sage@3",
              "mint[1,3) sage[3,6) mint[6,*)"),
          of(
              "Slower source",
              TWO,
              "A: Arn@1 Bex@5 | B: T1@3",
              "Arn,NULL[1,3) Arn,T1[3,5) Bex,T1[5,*)"),
          of("Start moves", "", "a@1 b@5 | b@3", "a[1,3) b[3,*)").withKeys("1 2"),
          of("Correction", "", "a@1 b@3 | a@3", "a[1,*)").withKeys("1 2"),
          of("Delete first", DELETES, "delete@5 | a@1", "a[1,5)"),
          of(
              "Stacked snapshots",
              SNAPSHOTS,
              "snap@1{oak} snap@2{oak} snap@3{elm}",
              "oak[1,3) elm[3,*)"),
          of(
                  "Gone and back",
                  SNAPSHOTS,
                  "snap@1{k1:a k2:b} | snap@2{k1:a} | snap@4{k1:a k2:b}",
                  "k1:a[1,*) k2:b[1,2) k2:b[4,*)")
              .withKeys("1 2 3"),
          of(
                  "Late snapshot",
                  SNAPSHOTS,
                  "snap@1{k1:a k2:b} | snap@4{k1:a k2:b} | snap@2{k1:a}",
                  "k1:a[1,*) k2:b[1,2) k2:b[4,*)")
              .withKeys("1 2 3"),
          of(
              "Marker row",
              SNAPSHOTS + ", conventions:{markerRows:true}",
              "snap@1{k1:a k2:b} | snap@2{k1:a} | snap@3{k1:a} | snap@4{k1:a}",
              "k1:a[1,*) k2:b[1,2) k2:b[2,*)x"),
          of(
              "A snapshot repeats a value",
              "sources:[{name:'A',delivery:'SNAPSHOTS'},{name:'B'}]",
              "A: snap@1{oak}; B: elm@2 | A: snap@3{oak}",
              "oak[1,2) elm[2,3) oak[3,*)"),
          of("Empty extract", SNAPSHOTS, "snap@1{k1:a k2:b} | snap@2{}", "k1:a[1,*) k2:b[1,*)")
              .refused("is empty"),
          of(
              "Not sent",
              "sources:[{name:'A',notSent:'MARKER',notSentMarker:'?'}], attributes:[{name:'v'},{name:'w'}]",
              "free,hi@1 paid,~@2 paid,NULL@3",
              "free,hi[1,2) paid,hi[2,3) paid,NULL[3,*)"),
          of(
              "Type 1 beside type 2",
              "attributes:[{name:'v'},{name:'w',type:'TYPE_1'}]",
              "N,11@1 S,11@2 S,22@3",
              "N,22[1,2) S,22[2,*)"));

  private static WorkedCase of(String name, String settings, String loads, String history) {
    return new WorkedCase(name, settings, loads, history, "", "");
  }

  private WorkedCase withKeys(String expected) {
    return new WorkedCase(name, settings, loads, history, expected, refusal);
  }

  private WorkedCase refused(String message) {
    return new WorkedCase(name, settings, loads, history, keys, message);
  }

  @Override
  public String toString() {
    return name;
  }
}
