package io.hopscd.transforms.editor;

import io.hopscd.transforms.maintenance.MaintenanceMeta;
import io.hopscd.transforms.proposal.Trial;
import io.hopscd.transforms.ui.Form;
import io.hopscd.transforms.ui.FormWindow;
import io.hopscd.transforms.ui.Widgets;
import org.eclipse.swt.widgets.Shell;

/** Shows what the first load will do to the database, and offers to adopt a table that needs it. */
final class TableWindow {
  private TableWindow() {}

  /** Throws what a load would refuse. Returns whether the user goes on. */
  static boolean confirm(Shell parent, Trial trial, String closeKey) {
    String sql = Widgets.inBackground(parent, trial::sql);
    Trial.Standing standing = Widgets.inBackground(parent, trial::standing);
    FormWindow<MaintenanceMeta> window =
        new FormWindow<>(
            parent, trial.context(), DimensionForm.MESSAGES, "Tables", MaintenanceMeta::new);
    Form<MaintenanceMeta> form = window.form();
    form.note("Tables." + standing, trial.dimension().getTarget().name(trial.context()).toString());
    Widgets.code(form, "Statements", sql.isEmpty() ? DimensionForm.MESSAGES.get("Sql.Note") : sql);
    if (standing == Trial.Standing.NEEDS_ADOPTION) {
      form.text("AdoptedUpTo", MaintenanceMeta::getAdoptedUpTo, MaintenanceMeta::setAdoptedUpTo);
      window.confirmButton(
          "Adopt",
          draft ->
              Widgets.inBackground(
                  window.shell(),
                  () -> {
                    trial.adopt(draft.getAdoptedUpTo());
                    return true;
                  }));
      window.confirmButton("AdoptLater", draft -> true);
    } else {
      window.confirmButton("Finish", draft -> true);
    }
    return window.open(new MaintenanceMeta(), closeKey).isPresent();
  }
}
