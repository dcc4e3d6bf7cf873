package io.hopscd.core.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "Europe/Brussels",
        "America/Sao_Paulo",
        "Pacific/Apia",
        "Australia/Lord_Howe",
        "Asia/Manila"
      })
  void timesKeepTheirOrderOnTheWayToAClockAndBack(String name) {
    ZoneId zone = ZoneId.of(name);
    for (var change : zone.getRules().getTransitions()) {
      for (int minutes = -26 * 60; minutes < 26 * 60; minutes += 20) {
        Time instant = Times.of(change.toEpochSecond() + 60L * minutes, 0, true);
        Time next = Times.plus(instant, Duration.ofMinutes(20));
        assertThat(
                Times.compare(Times.toSteadyClock(instant, zone), Times.toSteadyClock(next, zone)))
            .as("%s", instant)
            .isNotPositive();
        assertThat(Times.toClock(Times.toInstant(Times.toClock(instant, zone), zone), zone))
            .isEqualTo(Times.toClock(instant, zone));
        Time clock = Times.of(change.getDateTimeBefore().plusMinutes(minutes));
        assertThat(
                Times.compare(
                    Times.toInstant(clock, zone),
                    Times.toInstant(Times.plus(clock, Duration.ofMinutes(20)), zone)))
            .as("%s", clock)
            .isNotPositive();
      }
    }
  }

  @Test
  void theSteadyClockStandsStillWhileAnHourIsRepeated() {
    ZoneId zone = ZoneId.of("Europe/Brussels");
    Time summer = Times.of(OffsetDateTime.parse("2024-10-27T02:30+02:00"));
    Time winter = Times.of(OffsetDateTime.parse("2024-10-27T02:30+01:00"));
    assertThat(Times.toClock(winter, zone)).isEqualTo(Times.parse("2024-10-27 02:30"));
    assertThat(Times.toSteadyClock(summer, zone)).isEqualTo(Times.parse("2024-10-27 02:30"));
    assertThat(Times.toSteadyClock(winter, zone))
        .isEqualTo(Times.parse("2024-10-27 02:59:59.999999999"));
  }

  @Test
  void anInstantAndAClockTimeHaveNoOrder() {
    assertThatThrownBy(() -> Times.compare(Times.now(), Times.parse("2024-01-01")))
        .hasMessageContaining("one has a time zone");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0001-01-01 00:00:00", "1969-12-31 23:59:59.5", "2024-02-29 01:02:03.000000004"})
  void formatsWhatItParses(String text) {
    assertThat(Times.format(Times.parse(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"03/04/2024", "2023-02-29", "2024-01-01 25:00", "2024-01-01 10:00+25", ""})
  void guessesNothing(String text) {
    assertThatThrownBy(() -> Times.parse(text)).hasMessageContaining("is not a time like");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-01-01T08:00Z", "2024-01-01 10:00+02", "2024-01-01T02:30:00 -0530"})
  void anOffsetMakesAnInstant(String text) {
    assertThat(Values.show(Times.parse(text))).isEqualTo("2024-01-01 08:00:00 UTC");
  }
}
