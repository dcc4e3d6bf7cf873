package io.hopscd.hop.base;

/** Unwinds a transform whose pipeline has been stopped, or has failed elsewhere. */
public final class Stopped extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Stopped() {
    super(null, null, false, false);
  }
}
