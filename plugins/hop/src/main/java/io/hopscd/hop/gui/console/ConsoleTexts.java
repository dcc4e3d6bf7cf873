package io.hopscd.hop.gui.console;

import io.hopscd.core.value.Times;
import io.hopscd.hop.gui.form.Messages;
import io.hopscd.jdbc.browse.LoggedLoad;

/** The words of the console. */
final class ConsoleTexts {
  static final Messages MESSAGES = new Messages(ConsoleTexts.class);

  private ConsoleTexts() {}

  /** Such as "load", or "undo of 3". */
  static String task(LoggedLoad load) {
    long undone = load.count(LoggedLoad.Count.UNDOES);
    return undone == 0
        ? MESSAGES.of(load.task())
        : MESSAGES.get("Task.UndoOf", Long.toString(undone));
  }

  /** To the second. */
  static String start(LoggedLoad load) {
    return Times.format(Times.of(Times.local(load.startedAt()).withNano(0)));
  }
}
