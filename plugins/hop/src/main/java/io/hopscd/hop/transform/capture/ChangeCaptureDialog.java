package io.hopscd.hop.transform.capture;

import io.hopscd.hop.gui.form.Form;
import io.hopscd.hop.transform.diff.ChangeDialog;
import org.apache.hop.core.variables.IVariables;
import org.apache.hop.pipeline.PipelineMeta;
import org.eclipse.swt.widgets.Shell;

/** Edits a {@link ChangeCaptureMeta}. */
public class ChangeCaptureDialog extends ChangeDialog<ChangeCaptureMeta> {
  public ChangeCaptureDialog(
      Shell parent, IVariables variables, ChangeCaptureMeta meta, PipelineMeta pipeline) {
    super(parent, variables, meta, pipeline);
  }

  @Override
  protected void describeRest(Form<ChangeCaptureMeta> form) {
    form.check("DropCopies", ChangeCaptureMeta::isDropCopies, ChangeCaptureMeta::setDropCopies);
    form.check("DropInserts", ChangeCaptureMeta::isDropInserts, ChangeCaptureMeta::setDropInserts);
    form.check("DropDeletes", ChangeCaptureMeta::isDropDeletes, ChangeCaptureMeta::setDropDeletes);
    form.check("DropEdits", ChangeCaptureMeta::isDropEdits, ChangeCaptureMeta::setDropEdits);
    form.text("TimeField", ChangeCaptureMeta::getTimeField, ChangeCaptureMeta::setTimeField);
    form.text("Time", ChangeCaptureMeta::getTime, ChangeCaptureMeta::setTime);
  }
}
