package io.hopscd.core.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hopscd.core.load.KeyStep;
import io.hopscd.core.model.Change;
import io.hopscd.core.model.MemoryDimension;
import io.hopscd.core.value.Grain;
import io.hopscd.core.value.ValueType;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimesOfChangesTest {
  private static Change at(LocalDateTime time) {
    return new Change("source", "k", time, 0, false, Map.of("v", "a"));
  }

  @Test
  void aTimeMoreThanTwoDaysAheadIsABadRow() {
    MemoryDimension dimension = new MemoryDimension("").load("a@1");
    LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);
    dimension.assertRefuses("b@2204-01-02", "Key 'k'", "2204-01-02", "in the future");
    assertThatThrownBy(() -> dimension.load(List.of(at(now.plusHours(49)))))
        .hasMessageContaining("in the future");
    assertThat(dimension.load(List.of(at(now.plusHours(47))))).isOne();

    dimension.hasErrorHop = true;
    assertThat(dimension.load("b@2204-01-02 k2:c@2").history()).isEqualTo("a[1,*) k2:c[2,*)");
    assertThat(dimension.errors()).singleElement().asString().contains("in the future");
  }

  @Test
  void aSourceMayAnnounceChangesUpToTheHighDate() {
    MemoryDimension dimension =
        new MemoryDimension(
            "sources:[{name:'A',announcesChanges:true}], conventions:{startAtLowDate:true}");
    assertThat(dimension.load("a@1 b@2204-01-02").history())
        .isEqualTo("a[1900,2204-01-02) b[2204-01-02,*)");
    dimension.assertRefuses("c@9999-12-31", "not before the high date");
    dimension.assertRefuses("c@1899-12-31", "before the low date");
  }

  @Test
  void instantsOfARepeatedHourNeverSwapInATableOfClockTimes() {
    MemoryDimension dimension =
        new MemoryDimension("conventions:{timeZone:'Europe/Brussels'}").load("a@1");
    dimension.instants = true;
    dimension.assertRefuses(
        "b@2024-10-27T00:45 c@2024-10-27T01:15", "hour that the zone Europe/Brussels repeats");
    assertThat(dimension.load("b@2024-10-27T00:45 c@2024-10-27T02:15").history())
        .endsWith("b[2024-10-27T02:45:00,2024-10-27T03:15:00) c[2024-10-27T03:15:00,*)");
  }

  @Test
  void theZoneOfTheFirstLoadHoldsUntilARebuildTakesAStatedOne() {
    MemoryDimension dimension = new MemoryDimension("conventions:{unit:'DAY'}");
    dimension.instants = true;
    dimension.load("a@1T10:00 b@1T23:30");
    dimension.definition = dimension.definition.inZone(ZoneId.of("Europe/Brussels"));
    assertThat(dimension.load("c@3T23:30").history()).isEqualTo("b[1,3) c[3,*)");

    dimension.redefine("conventions:{unit:'DAY',timeZone:'Europe/Brussels'}");
    dimension.assertRefuses("d@6", "time zone", "rebuild all keys");
    dimension.mode = KeyStep.Mode.REBUILD;
    dimension.load(List.of());
    assertThat(dimension.history()).isEqualTo("a[1,2) b[2,4) c[4,*)");
  }

  /** In Brussels, 27 October has 25 hours. */
  @Test
  void daysInColumnsOfInstantsBeginAtTheZonesMidnight() {
    MemoryDimension dimension =
        new MemoryDimension("conventions:{unit:'DAY',inclusive:true,timeZone:'Europe/Brussels'}");
    dimension.instants = true;
    Stream.of("from_ts", "to_ts")
        .forEach(
            column -> dimension.tables.types.put(column, ValueType.time(Grain.MICROSECOND, true)));
    assertThat(dimension.load("a@2024-10-26T10:00 | b@2024-10-27T23:30").history())
        .isEqualTo("a[2024-10-25T22:00:00,2024-10-26T22:00:00] b[2024-10-27T23:00:00,*]");
  }
}
