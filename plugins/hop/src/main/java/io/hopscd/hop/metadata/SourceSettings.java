package io.hopscd.hop.metadata;

import io.hopscd.core.definition.Source;
import org.apache.hop.metadata.api.HopMetadataProperty;

/** A source; see {@link Source}. */
public class SourceSettings {
  @HopMetadataProperty private String name = "";

  @HopMetadataProperty private Source.Delivery delivery = Source.Delivery.CHANGES;

  @HopMetadataProperty private Source.Timing timing = Source.Timing.TIME_FIELD;

  @HopMetadataProperty private String timeField = "";

  @HopMetadataProperty private String sequenceField = "";

  @HopMetadataProperty private boolean lastRowWins;

  @HopMetadataProperty private String deleteField = "";

  /** Separated by commas. */
  @HopMetadataProperty private String deleteCodes = "";

  /** Separated by commas. */
  @HopMetadataProperty private String changeCodes = "";

  @HopMetadataProperty private Source.Deletion deletion = Source.Deletion.BY_POSITION;

  @HopMetadataProperty private Source.NotSent notSent = Source.NotSent.NEVER;

  @HopMetadataProperty private String notSentMarker = "";

  @HopMetadataProperty private boolean allowLargeDrop;

  public SourceSettings() {}

  public SourceSettings(String name) {
    this.name = name;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public Source.Delivery getDelivery() {
    return delivery;
  }

  public void setDelivery(Source.Delivery delivery) {
    this.delivery = delivery;
  }

  public Source.Timing getTiming() {
    return timing;
  }

  public void setTiming(Source.Timing timing) {
    this.timing = timing;
  }

  public String getTimeField() {
    return timeField;
  }

  public void setTimeField(String timeField) {
    this.timeField = timeField;
  }

  public String getSequenceField() {
    return sequenceField;
  }

  public void setSequenceField(String sequenceField) {
    this.sequenceField = sequenceField;
  }

  public boolean isLastRowWins() {
    return lastRowWins;
  }

  public void setLastRowWins(boolean lastRowWins) {
    this.lastRowWins = lastRowWins;
  }

  public String getDeleteField() {
    return deleteField;
  }

  public void setDeleteField(String deleteField) {
    this.deleteField = deleteField;
  }

  public String getDeleteCodes() {
    return deleteCodes;
  }

  public void setDeleteCodes(String deleteCodes) {
    this.deleteCodes = deleteCodes;
  }

  public String getChangeCodes() {
    return changeCodes;
  }

  public void setChangeCodes(String changeCodes) {
    this.changeCodes = changeCodes;
  }

  public Source.Deletion getDeletion() {
    return deletion;
  }

  public void setDeletion(Source.Deletion deletion) {
    this.deletion = deletion;
  }

  public Source.NotSent getNotSent() {
    return notSent;
  }

  public void setNotSent(Source.NotSent notSent) {
    this.notSent = notSent;
  }

  public String getNotSentMarker() {
    return notSentMarker;
  }

  public void setNotSentMarker(String notSentMarker) {
    this.notSentMarker = notSentMarker;
  }

  public boolean isAllowLargeDrop() {
    return allowLargeDrop;
  }

  public void setAllowLargeDrop(boolean allowLargeDrop) {
    this.allowLargeDrop = allowLargeDrop;
  }
}
