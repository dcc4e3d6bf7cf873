package io.hopscd.hop.metadata;

import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.value.Unit;
import io.hopscd.core.version.FlagStyle;
import io.hopscd.core.version.SourceChoice;
import lombok.Getter;
import lombok.Setter;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** How the table spells a history; see {@link TableConventions}. */
@Getter
@Setter
public class ConventionSettings {
  @HopMetadataProperty private Unit unit = Unit.MICROSECOND;

  @HopMetadataProperty private boolean inclusive;

  @HopMetadataProperty private boolean startAtLowDate;

  @HopMetadataProperty private String lowDate = TableConventions.LOW_DATE;

  @HopMetadataProperty private boolean openEndNull;

  @HopMetadataProperty private String highDate = TableConventions.HIGH_DATE;

  /** Empty for the zone of the JVM that runs the first load. */
  @HopMetadataProperty private String timeZone = "";

  @HopMetadataProperty private boolean markerRows;

  @HopMetadataProperty private String surrogateKeyColumn = TableConventions.SURROGATE_KEY;

  @HopMetadataProperty private KeyMethod keyMethod = KeyMethod.COUNTER;

  @HopMetadataProperty private String sequence = "";

  @HopMetadataProperty private boolean unknownRow;

  @HopMetadataProperty private String unknownKey = "";

  @HopMetadataProperty private String durableKeyColumn = "";

  @HopMetadataProperty private String fromColumn = TableConventions.FROM;

  @HopMetadataProperty private String toColumn = TableConventions.TO;

  @HopMetadataProperty private String versionColumn = TableConventions.VERSION;

  @HopMetadataProperty private String currentFlagColumn = TableConventions.CURRENT;

  @HopMetadataProperty private String deletedColumn = "";

  @HopMetadataProperty private FlagStyle flagStyle = FlagStyle.BOOLEAN;

  @HopMetadataProperty private String firstChangeColumn = "";

  @HopMetadataProperty private String lastChangeColumn = "";

  @HopMetadataProperty private String sourceColumn = "";

  @HopMetadataProperty private SourceChoice sourceChoice = SourceChoice.LAST;

  @HopMetadataProperty private String insertedColumn = "";

  @HopMetadataProperty private String updatedColumn = "";
  @HopMetadataProperty private String loadColumn = "";

  @HopMetadataProperty private String currentTable = "";
}
