package io.hopscd.hop.transform.audit;

import io.hopscd.core.audit.Finding;
import io.hopscd.core.value.Field;
import io.hopscd.core.value.ValueType;
import io.hopscd.hop.base.HopTypes;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.hop.core.logging.ILogChannel;
import org.apache.hop.core.row.IRowMeta;
import org.jspecify.annotations.Nullable;

/** Findings as output rows and as lines in the log. */
public final class FindingRows implements Consumer<Finding> {
  private static final int MOST_LOGGED = 25;

  private final ILogChannel log;
  private final Consumer<@Nullable Object[]> output;
  private long faults;
  private long notes;

  public FindingRows(ILogChannel log, Consumer<@Nullable Object[]> output) {
    this.log = log;
    this.output = output;
  }

  public static IRowMeta fields(String origin) {
    return HopTypes.row(
        List.of(
            new Field("finding", ValueType.TEXT),
            new Field("is_fault", ValueType.BOOLEAN),
            new Field("business_key", ValueType.TEXT),
            new Field("version_start", ValueType.TIMESTAMP),
            new Field("surrogate_key", ValueType.TEXT),
            new Field("detail", ValueType.TEXT)),
        origin);
  }

  @Override
  public void accept(Finding finding) {
    if (!finding.fault()) {
      if (++notes <= MOST_LOGGED) {
        log.logBasic("No fault: " + finding.describe());
      }
    } else if (++faults <= MOST_LOGGED) {
      log.logError(finding.describe());
    }
    output.accept(
        new Object[] {
          finding.check().name().toLowerCase(Locale.ROOT),
          finding.fault(),
          finding.key(),
          finding.start() == null ? null : finding.start(),
          ValueType.TEXT.conform(finding.surrogateKey()),
          finding.detail()
        });
  }

  long faults() {
    return faults;
  }

  String counts() {
    return "%d faults and %d other findings".formatted(faults, notes);
  }

  String summary() {
    return counts()
        + (Math.max(faults, notes) > MOST_LOGGED
            ? "; up to " + MOST_LOGGED + " of each are above."
            : ".");
  }
}
