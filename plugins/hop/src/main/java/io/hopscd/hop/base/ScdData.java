package io.hopscd.hop.base;

import org.apache.hop.pipeline.transform.BaseTransformData;

/** Hop asks for a data object. Our transforms keep their state themselves. */
public final class ScdData extends BaseTransformData {}
