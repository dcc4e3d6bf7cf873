package io.hopscd.hop.metadata;

import io.hopscd.core.definition.KeyMethod;
import io.hopscd.core.definition.TableConventions;
import io.hopscd.core.value.Unit;
import io.hopscd.core.version.FlagStyle;
import io.hopscd.core.version.SourceChoice;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** How the table spells a history; see {@link TableConventions}. */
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

  @HopMetadataProperty private String currentTable = "";

  public Unit getUnit() {
    return unit;
  }

  public void setUnit(Unit unit) {
    this.unit = unit;
  }

  public boolean isInclusive() {
    return inclusive;
  }

  public void setInclusive(boolean inclusive) {
    this.inclusive = inclusive;
  }

  public boolean isStartAtLowDate() {
    return startAtLowDate;
  }

  public void setStartAtLowDate(boolean startAtLowDate) {
    this.startAtLowDate = startAtLowDate;
  }

  public String getLowDate() {
    return lowDate;
  }

  public void setLowDate(String lowDate) {
    this.lowDate = lowDate;
  }

  public boolean isOpenEndNull() {
    return openEndNull;
  }

  public void setOpenEndNull(boolean openEndNull) {
    this.openEndNull = openEndNull;
  }

  public String getHighDate() {
    return highDate;
  }

  public void setHighDate(String highDate) {
    this.highDate = highDate;
  }

  public boolean isMarkerRows() {
    return markerRows;
  }

  public void setMarkerRows(boolean markerRows) {
    this.markerRows = markerRows;
  }

  public String getSurrogateKeyColumn() {
    return surrogateKeyColumn;
  }

  public void setSurrogateKeyColumn(String surrogateKeyColumn) {
    this.surrogateKeyColumn = surrogateKeyColumn;
  }

  public KeyMethod getKeyMethod() {
    return keyMethod;
  }

  public void setKeyMethod(KeyMethod keyMethod) {
    this.keyMethod = keyMethod;
  }

  public String getSequence() {
    return sequence;
  }

  public void setSequence(String sequence) {
    this.sequence = sequence;
  }

  public boolean isUnknownRow() {
    return unknownRow;
  }

  public void setUnknownRow(boolean unknownRow) {
    this.unknownRow = unknownRow;
  }

  public String getUnknownKey() {
    return unknownKey;
  }

  public void setUnknownKey(String unknownKey) {
    this.unknownKey = unknownKey;
  }

  public String getDurableKeyColumn() {
    return durableKeyColumn;
  }

  public void setDurableKeyColumn(String durableKeyColumn) {
    this.durableKeyColumn = durableKeyColumn;
  }

  public String getFromColumn() {
    return fromColumn;
  }

  public void setFromColumn(String fromColumn) {
    this.fromColumn = fromColumn;
  }

  public String getToColumn() {
    return toColumn;
  }

  public void setToColumn(String toColumn) {
    this.toColumn = toColumn;
  }

  public String getVersionColumn() {
    return versionColumn;
  }

  public void setVersionColumn(String versionColumn) {
    this.versionColumn = versionColumn;
  }

  public String getCurrentFlagColumn() {
    return currentFlagColumn;
  }

  public void setCurrentFlagColumn(String currentFlagColumn) {
    this.currentFlagColumn = currentFlagColumn;
  }

  public String getDeletedColumn() {
    return deletedColumn;
  }

  public void setDeletedColumn(String deletedColumn) {
    this.deletedColumn = deletedColumn;
  }

  public FlagStyle getFlagStyle() {
    return flagStyle;
  }

  public void setFlagStyle(FlagStyle flagStyle) {
    this.flagStyle = flagStyle;
  }

  public String getFirstChangeColumn() {
    return firstChangeColumn;
  }

  public void setFirstChangeColumn(String firstChangeColumn) {
    this.firstChangeColumn = firstChangeColumn;
  }

  public String getLastChangeColumn() {
    return lastChangeColumn;
  }

  public void setLastChangeColumn(String lastChangeColumn) {
    this.lastChangeColumn = lastChangeColumn;
  }

  public String getSourceColumn() {
    return sourceColumn;
  }

  public void setSourceColumn(String sourceColumn) {
    this.sourceColumn = sourceColumn;
  }

  public SourceChoice getSourceChoice() {
    return sourceChoice;
  }

  public void setSourceChoice(SourceChoice sourceChoice) {
    this.sourceChoice = sourceChoice;
  }

  public String getInsertedColumn() {
    return insertedColumn;
  }

  public void setInsertedColumn(String insertedColumn) {
    this.insertedColumn = insertedColumn;
  }

  public String getUpdatedColumn() {
    return updatedColumn;
  }

  public void setUpdatedColumn(String updatedColumn) {
    this.updatedColumn = updatedColumn;
  }

  public String getCurrentTable() {
    return currentTable;
  }

  public void setCurrentTable(String currentTable) {
    this.currentTable = currentTable;
  }

  public String getTimeZone() {
    return timeZone;
  }

  public void setTimeZone(String timeZone) {
    this.timeZone = timeZone;
  }
}
