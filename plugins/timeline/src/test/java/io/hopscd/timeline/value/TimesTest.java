package io.hopscd.timeline.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  private final TimeZone original = TimeZone.getDefault();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(original);
  }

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
  void everyWallClockTimeComesBackAndKeepsItsOrder(String zone) {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    List<LocalDateTime> centres = new ArrayList<>();
    for (String day :
        List.of(
            "0001-01-03", "1582-10-05", "1582-10-15", "1900-01-01", "1970-01-01", "9999-12-29")) {
      centres.add(LocalDate.parse(day).atStartOfDay());
    }
    ZoneId.of(zone)
        .getRules()
        .getTransitions()
        .forEach(change -> centres.add(change.getDateTimeBefore()));
    for (LocalDateTime centre : centres) {
      Date previous = null;
      for (int minutes = -26 * 60; minutes < 26 * 60; minutes += 20) {
        LocalDateTime local = centre.plusMinutes(minutes).withNano(1);
        Date time = Times.of(local);
        assertThat(Times.local(time)).isEqualTo(local);
        assertThat(Times.local(Times.withoutZone(time))).isEqualTo(local);
        assertThat(previous == null || Times.before(previous, time))
            .as("order at %s", local)
            .isTrue();
        previous = time;
      }
    }
  }

  @Test
  void bothInstantsOfARepeatedHourAreOneWallClockTime() {
    TimeZone.setDefault(TimeZone.getTimeZone("Europe/Brussels"));
    Date summer = Times.of(OffsetDateTime.parse("2024-10-27T02:30+02:00"));
    Date winter = Times.of(OffsetDateTime.parse("2024-10-27T02:30+01:00"));
    assertThat(Times.before(summer, winter)).isTrue();
    assertThat(Times.withoutZone(summer)).isEqualTo(Times.withoutZone(winter));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0001-01-01 00:00:00", "1969-12-31 23:59:59.5", "2024-02-29 01:02:03.000000004"})
  void formatsWhatItParses(String text) {
    assertThat(Times.format(Times.parse(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"03/04/2024", "2023-02-29", "2024-01-01 25:00", "2024-01-01 10:00+02", ""})
  void guessesNothing(String text) {
    assertThatThrownBy(() -> Times.parse(text)).hasMessageContaining("is not a time like");
  }
}
