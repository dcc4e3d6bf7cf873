package io.hopscd.spark;

import io.hopscd.core.value.EmptyText;
import io.hopscd.timeline.HistoryException;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the timeline takes from the JVM. Executors that differed in it would give different
 * histories, so each must agree with the driver.
 *
 * @param zone null where no time is an instant, and the zone cannot matter
 */
record JvmSettings(@Nullable ZoneId zone, boolean emptyIsNull) implements Serializable {

  static JvmSettings here(boolean hasInstants) {
    return new JvmSettings(hasInstants ? ZoneId.systemDefault() : null, EmptyText.value() == null);
  }

  void requireHere() {
    if (zone != null && !zone.getRules().equals(ZoneId.systemDefault().getRules())) {
      throw differs("time zone", "user.timezone=" + zone);
    }
    if (emptyIsNull != (EmptyText.value() == null)) {
      throw differs(
          "view of empty text", "HOP_EMPTY_STRING_DIFFERS_FROM_NULL=" + (emptyIsNull ? "N" : "Y"));
    }
  }

  private static HistoryException differs(String what, String property) {
    return new HistoryException(
        "An executor's %s is not the driver's. Add -D%s to spark.executor.extraJavaOptions."
            .formatted(what, property));
  }
}
