package io.hopscd.hop.gui.console;

import static io.hopscd.hop.gui.console.ConsoleTexts.MESSAGES;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.metadata.DimensionMeta;
import io.hopscd.hop.transform.audit.AuditMeta;
import io.hopscd.hop.transform.facts.DimensionRole;
import io.hopscd.hop.transform.facts.FactLoadMeta;
import io.hopscd.hop.transform.input.SortedInputMeta;
import java.util.List;
import java.util.stream.Stream;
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
import org.apache.hop.ui.core.dialog.EnterSelectionDialog;
import org.apache.hop.ui.hopgui.HopGui;
import org.apache.hop.ui.hopgui.file.pipeline.context.HopGuiPipelineTransformContext;

/** Puts the console in the context menu of each transform that names an SCD dimension. */
@GuiPlugin
public class ConsoleAction {
  public static final String ID = "pipeline-graph-transform-10050-scd-console";

  @GuiContextAction(
      id = ID,
      parentId = HopGuiPipelineTransformContext.CONTEXT_ID,
      type = GuiActionType.Info,
      name = "i18n::Action.Label",
      tooltip = "i18n::Action.Tooltip",
      image = ConsoleWindow.ICON,
      keywords = {"scd", "console", "history", "loads", "undo", "versions", "dimension"},
      category = "Basic",
      categoryOrder = "1")
  public void openConsole(HopGuiPipelineTransformContext menu) {
    HopGui gui = HopGui.getInstance();
    PipelineMeta pipeline = menu.getPipelineMeta();
    IVariables variables = withDefaults(menu.getPipelineGraph().getVariables(), pipeline);
    Context context =
        new Context(pipeline, menu.getTransformMeta(), variables, gui.getMetadataProvider());
    List<String> names = dimensionsOf(menu.getTransformMeta());
    String name =
        names.size() == 1
            ? names.get(0)
            : new EnterSelectionDialog(
                    gui.getShell(),
                    names.toArray(String[]::new),
                    MESSAGES.label("Action"),
                    MESSAGES.get("Choose.Dimension"))
                .open();
    if (name != null) {
      ConsoleWindow.open(gui.getShell(), context, context.resolveLeniently(name));
    }
  }

  /** Hop asks this about every action of the menu. */
  @GuiContextActionFilter(parentId = HopGuiPipelineTransformContext.CONTEXT_ID)
  public boolean offers(String action, HopGuiPipelineTransformContext menu) {
    return !ID.equals(action) || !dimensionsOf(menu.getTransformMeta()).isEmpty();
  }

  private static List<String> dimensionsOf(TransformMeta transform) {
    ITransformMeta meta = transform.getTransform();
    Stream<String> names = Stream.empty();
    if (meta instanceof DimensionMeta user) {
      names = Stream.of(user.getDimension());
    } else if (meta instanceof AuditMeta audit
        && audit.getSubject() == AuditMeta.Subject.DIMENSION) {
      names = Stream.of(audit.getDimension());
    } else if (meta instanceof SortedInputMeta input) {
      boolean known = input.getReads() == SortedInputMeta.Reads.AS_KNOWN_AT;
      names = Stream.of(known ? input.getKnown().getDimension() : input.getSince().getDimension());
    } else if (meta instanceof FactLoadMeta facts) {
      names = facts.getDimensions().stream().map(DimensionRole::getDimension);
    }
    return names.filter(name -> !Utils.isEmpty(name)).distinct().toList();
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
