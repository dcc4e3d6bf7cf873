package io.hopscd.hop.gui.conversion;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.gui.form.Widgets;
import org.apache.hop.core.action.GuiContextAction;
import org.apache.hop.core.action.GuiContextActionFilter;
import org.apache.hop.core.gui.plugin.GuiPlugin;
import org.apache.hop.core.gui.plugin.action.GuiActionType;
import org.apache.hop.ui.hopgui.HopGui;
import org.apache.hop.ui.hopgui.file.pipeline.context.HopGuiPipelineTransformContext;

/** Puts the conversion in the context menu of each Dimension lookup/update. */
@GuiPlugin
public class ConversionAction {
  public static final String ID = "pipeline-graph-transform-10051-scd-convert";

  @GuiContextAction(
      id = ID,
      parentId = HopGuiPipelineTransformContext.CONTEXT_ID,
      type = GuiActionType.Modify,
      name = "i18n::Action.Label",
      tooltip = "i18n::Action.Tooltip",
      image = "io/hopscd/hop/icons/dimension-load.svg",
      keywords = {"scd", "convert", "dimension", "migrate"},
      category = "Basic",
      categoryOrder = "1")
  public void convert(HopGuiPipelineTransformContext menu) {
    HopGui gui = HopGui.getInstance();
    Context context =
        new Context(
            menu.getPipelineMeta(),
            menu.getTransformMeta(),
            menu.getPipelineGraph().getVariables(),
            gui.getMetadataProvider());
    Widgets.attempt(
        gui.getShell(),
        ConversionWindow.MESSAGES,
        () -> new ConversionWindow(gui.getShell(), context).open());
    menu.getPipelineGraph().updateGui();
  }

  /** Hop asks this about every action of the menu. */
  @GuiContextActionFilter(parentId = HopGuiPipelineTransformContext.CONTEXT_ID)
  public boolean offers(String action, HopGuiPipelineTransformContext menu) {
    return !ID.equals(action)
        || LookupUpdate.PLUGIN_ID.equals(menu.getTransformMeta().getTransformPluginId());
  }
}
