package io.hopscd.hop.gui.form;

import io.hopscd.hop.base.ScdMeta;
import org.apache.hop.core.action.GuiContextAction;
import org.apache.hop.core.action.GuiContextActionFilter;
import org.apache.hop.core.gui.plugin.GuiPlugin;
import org.apache.hop.core.gui.plugin.action.GuiActionType;
import org.apache.hop.core.plugins.IPlugin;
import org.apache.hop.core.plugins.PluginRegistry;
import org.apache.hop.core.plugins.TransformPluginType;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.ui.hopgui.HopGui;
import org.apache.hop.ui.hopgui.file.pipeline.context.HopGuiPipelineTransformContext;

/** Takes the place of Hop's Help in the context menu of our transforms. */
@GuiPlugin
public class HelpAction {
  private static final String STOCK_ID = "pipeline-graph-transform-90000-transform-help";
  private static final String ID = STOCK_ID + "-scd";

  @GuiContextAction(
      id = ID,
      parentId = HopGuiPipelineTransformContext.CONTEXT_ID,
      type = GuiActionType.Info,
      name = "i18n::System.Button.Help",
      tooltip = "i18n::Help.Tooltip",
      image = "ui/images/help.svg",
      category = "Basic",
      categoryOrder = "1")
  public void openHelp(HopGuiPipelineTransformContext menu) {
    Manual.open(HopGui.getInstance().getShell(), page(menu.getTransformMeta()));
  }

  /** Hop asks this about every action of the menu. */
  @GuiContextActionFilter(parentId = HopGuiPipelineTransformContext.CONTEXT_ID)
  public boolean offers(String action, HopGuiPipelineTransformContext menu) {
    boolean ours = menu.getTransformMeta().getTransform() instanceof ScdMeta;
    return !action.equals(ours ? STOCK_ID : ID);
  }

  static String page(TransformMeta transform) {
    IPlugin plugin =
        PluginRegistry.getInstance().getPlugin(TransformPluginType.class, transform.getPluginId());
    return Manual.page(plugin);
  }
}
