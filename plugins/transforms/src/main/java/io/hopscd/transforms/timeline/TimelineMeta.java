package io.hopscd.transforms.timeline;

import io.hopscd.timeline.dimension.Dimension;
import io.hopscd.timeline.value.TextOrder;
import io.hopscd.timeline.version.Ends;
import io.hopscd.transforms.core.Context;
import io.hopscd.transforms.core.HopTypes;
import io.hopscd.transforms.core.Palette;
import io.hopscd.transforms.core.Placement;
import io.hopscd.transforms.feed.FedMeta;
import io.hopscd.transforms.feed.Feeds;
import io.hopscd.transforms.history.MakesRanges;
import java.util.function.Consumer;
import org.apache.hop.core.annotations.Transform;
import org.apache.hop.core.row.IRowMeta;
import org.apache.hop.metadata.api.HopMetadataProperty;
import org.apache.hop.pipeline.transform.ITransform;

/** Turns sorted changes into finished versions, with no database. */
@Transform(
    id = "ScdTimeline",
    name = "i18n::Name",
    description = "i18n::Description",
    keywords = "i18n::Keywords",
    image = "io/hopscd/transforms/icons/timeline.svg",
    categoryDescription = Palette.CATEGORY,
    documentationUrl = Palette.DOCS + "transforms/timeline.adoc")
public class TimelineMeta extends FedMeta implements MakesRanges {
  @HopMetadataProperty(
      injectionKey = "TEXT_ORDER",
      injectionKeyDescription = "Order of text keys: CODE_POINT or UTF_16")
  private TextOrder textOrder = TextOrder.CODE_POINT;

  @Override
  protected ITransform create(Placement placement) {
    return new Timeline(placement, this);
  }

  @Override
  public boolean supportsErrorHandling() {
    return true;
  }

  @Override
  public Ends ends(Context context) {
    return definition(context).conventions().ends();
  }

  static IRowMeta fields(Context context, Dimension dimension) {
    return HopTypes.row(dimension.layout().fields(), context.transform().getName());
  }

  @Override
  protected IRowMeta outputFields(Context context, IRowMeta input) {
    Feeds feeds = feeds(context);
    return fields(context, Dimension.of(feeds.definition(), feeds.inputs()));
  }

  @Override
  protected void verify(Context context, IRowMeta input, Consumer<String> warnings) {
    Feeds feeds = feeds(context);
    verifyFeeds(context, feeds, Dimension.of(feeds.definition(), feeds.inputs()), warnings);
  }

  public TextOrder getTextOrder() {
    return textOrder;
  }

  public void setTextOrder(TextOrder textOrder) {
    this.textOrder = textOrder;
  }
}
