package io.hopscd.hop.gui.form;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A choice that matters enough to show all its answers, each with an explanation. */
public final class RadioButtons {
  private RadioButtons() {}

  /** A constant like {@code Unit.DAY} is explained by the message {@code Unit.DAY.Note}. */
  public static <M, E extends Enum<E>> void add(
      Form<M> form, Class<E> type, Function<M, E> get, BiConsumer<M, E> set) {
    Composite group =
        Widgets.styled(Widgets.panel(form.page(), 2, Widgets.scaled(4)), Widgets.wide(2));
    ((GridData) group.getLayoutData()).widthHint = SWT.DEFAULT;
    Map<E, Button> buttons = new EnumMap<>(type);
    Consumer<E> select =
        chosen -> {
          buttons.forEach((each, button) -> button.setSelection(each == chosen));
          requireNonNull(buttons.get(chosen)).setFocus();
        };
    for (E constant : type.getEnumConstants()) {
      String note = form.messages().get(type.getSimpleName() + "." + constant.name() + ".Note");
      Button button = Widgets.styled(new Button(group, SWT.RADIO), new GridData());
      button.setText(form.messages().of(constant));
      button.setToolTipText(note);
      button.addListener(SWT.Selection, event -> form.edited());
      buttons.put(constant, button);
      Widgets.styled(new Label(group, SWT.NONE), new GridData()).setText(note);
    }
    form.bind(
        get,
        set,
        () ->
            buttons.entrySet().stream()
                .filter(entry -> entry.getValue().getSelection())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(type.getEnumConstants()[0]),
        select);
  }
}
