package io.hopscd.it.recipe;

import io.hopscd.it.rig.Engine;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test once for each {@link Engine}, which is its parameter. */
@java.lang.annotation.Target(java.lang.annotation.ElementType.METHOD)
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(Engine.class)
@interface OnEveryEngine {}
