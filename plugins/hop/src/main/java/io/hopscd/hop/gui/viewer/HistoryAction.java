package io.hopscd.hop.gui.viewer;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.metadata.DimensionMeta;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.transform.audit.AuditMeta;
import io.hopscd.hop.transform.input.SortedInputMeta;
import org.apache.hop.core.action.GuiContextAction;
import org.apache.hop.core.action.GuiContextActionFilter;
import org.apache.hop.core.gui.plugin.GuiPlugin;
import org.apache.hop.core.gui.plugin.action.GuiActionType;
import org.apache.hop.core.parameters.UnknownParamException;
import org.apache.hop.core.util.Utils;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.core.variables.Variables;
import org.apache.hop.pipeline.PipelineMeta;
import org.apache.hop.pipeline.transform.ITransformMeta;
import org.apache.hop.pipeline.transform.TransformMeta;
import org.apache.hop.ui.hopgui.HopGui;
import org.apache.hop.ui.hopgui.file.pipeline.context.HopGuiPipelineTransformContext;
import org.jspecify.annotations.Nullable;

/** Puts the viewer in the context menu of each transform that names an SCD dimension. */
@GuiPlugin
public class HistoryAction {
  public static final String ID = "pipeline-graph-transform-10050-scd-history";

  @GuiContextAction(
      id = ID,
      parentId = HopGuiPipelineTransformContext.CONTEXT_ID,
      type = GuiActionType.Info,
      name = "i18n::Action.Label",
      tooltip = "i18n::Action.Tooltip",
      image = HistoryWindow.ICON,
      keywords = {"scd", "history", "versions", "dimension"},
      category = "Basic",
      categoryOrder = "1")
  public void viewHistory(HopGuiPipelineTransformContext menu) {
    HopGui gui = HopGui.getInstance();
    PipelineMeta pipeline = menu.getPipelineMeta();
    IVariables variables = withDefaults(menu.getPipelineGraph().getVariables(), pipeline);
    Context context =
        new Context(pipeline, menu.getTransformMeta(), variables, gui.getMetadataProvider());
    String name = context.resolve(dimensionOf(menu.getTransformMeta()));
    HistoryWindow.open(gui.getShell(), context, () -> ScdDimension.load(context, name));
  }

  /** Hop asks this about every action of the menu. */
  @GuiContextActionFilter(parentId = HopGuiPipelineTransformContext.CONTEXT_ID)
  public boolean offers(String action, HopGuiPipelineTransformContext menu) {
    return !ID.equals(action) || !Utils.isEmpty(dimensionOf(menu.getTransformMeta()));
  }

  private static @Nullable String dimensionOf(TransformMeta transform) {
    ITransformMeta meta = transform.getTransform();
    if (meta instanceof DimensionMeta user) {
      return user.getDimension();
    }
    if (meta instanceof AuditMeta audit && audit.getSubject() == AuditMeta.Subject.DIMENSION) {
      return audit.getDimension();
    }
    return meta instanceof SortedInputMeta input ? input.getSince().getDimension() : null;
  }

  /** As in a run, a parameter that no variable sets has its default. */
  private static IVariables withDefaults(IVariables given, PipelineMeta pipeline) {
    IVariables variables = new Variables();
    variables.copyFrom(given);
    for (String parameter : pipeline.listParameters()) {
      if (Utils.isEmpty(variables.getVariable(parameter))) {
        try {
          variables.setVariable(parameter, given.resolve(pipeline.getParameterDefault(parameter)));
        } catch (UnknownParamException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return variables;
  }
}
