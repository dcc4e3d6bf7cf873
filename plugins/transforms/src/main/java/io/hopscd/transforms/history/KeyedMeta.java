package io.hopscd.transforms.history;

import io.hopscd.timeline.recipe.KeyOperator;
import io.hopscd.timeline.recipe.OrderCheck;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.HopTypes;
import io.hopscd.transforms.core.Placement;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.pipeline.transform.ITransform;

/** A step of the recipe: it takes the rows of one key at a time. */
public abstract class KeyedMeta extends HistoryMeta {

  /**
   * The settings bound to an input.
   *
   * @param working the layout of the rows that the operator takes and returns
   */
  public record Plan(IRowMeta working, IRowMeta output, OrderCheck order, KeyOperator operator) {}

  protected abstract Plan plan(Context context, IRowMeta input);

  @Override
  protected final ITransform create(Placement placement) {
    return new KeyedTransform(placement, this);
  }

  @Override
  protected final IRowMeta outputFields(Context context, IRowMeta input) {
    return plan(context, HopTypes.normal(input)).output();
  }
}
