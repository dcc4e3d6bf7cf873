package io.hopscd.core.recipe;

import java.util.List;

/**
 * How one field is repeated.
 *
 * @param target where the result goes: the field itself, or a new one
 * @param owners for {@link RepeatMode#CURRENT_WHEN_INDICATED}, the sources that deliver the field;
 *     at one instant the first of them wins
 */
public record RepeatRule(int field, int target, RepeatMode mode, List<String> owners) {}
