package io.hopscd.hop.transform.apply;

import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.transform.diff.ChangeDialog;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link ChangeApplyMeta}. */
public class ChangeApplyDialog extends ChangeDialog<ChangeApplyMeta> {
  public ChangeApplyDialog(
      Shell parent, IVariables variables, ChangeApplyMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describeRest(Form<ChangeApplyMeta> form) {
    form.check("CheckDeletes", ChangeApplyMeta::isCheckDeletes, ChangeApplyMeta::setCheckDeletes);
  }
}
