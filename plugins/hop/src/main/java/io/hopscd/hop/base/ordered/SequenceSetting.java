package io.hopscd.hop.base.ordered;

/** A transform in which the sequence field can be named. */
public interface SequenceSetting {
  String getSequenceField();

  void setSequenceField(String sequenceField);
}
