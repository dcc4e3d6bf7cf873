package io.hopscd.hop.base;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hop.core.exception.HopTransformException;

/**
 * Why a transform cannot tell its fields. It passes through Hop and through the transforms that
 * asked, so it remembers whose fault it is. It has no stack trace, which Hop would show.
 */
final class WrongSetting extends HopTransformException {
  private static final long serialVersionUID = 1;

  final String transform;
  final String problem;

  WrongSetting(String transform, String problem) {
    super(transform + ": " + problem);
    this.transform = transform;
    this.problem = problem;
    setStackTrace(new StackTraceElement[0]);
  }

  static Optional<WrongSetting> behind(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(WrongSetting.class::isInstance)
        .map(WrongSetting.class::cast)
        .findFirst();
  }
}
