/** Putting a name right, on the screen or on a phone. */
import { h } from "../lib/dom.js";
import { LONGEST_NAME } from "../lib/seat.js";
import { textField } from "../lib/text-field.js";
import { button, dialog, typed } from "../lib/widgets.js";
import { close, open } from "./frame.js";

/**
 * A refused name stays in its field.
 * @param {{title: string, name: string, help?: string, save: (name: string) => Promise<unknown>}} asking
 */
export function askForName({ title, name, help, save }) {
  const submit = () => save(name.trim()).then(close);
  open(() =>
    dialog(
      { title, onclose: close, actions: button("Save", submit, { class: "primary" }) },
      h(
        "form.stack",
        { onsubmit: submit },
        textField("input", {
          "aria-label": "Name",
          value: name,
          required: true,
          autofocus: true,
          longest: LONGEST_NAME,
          autocapitalize: "words",
          autocomplete: "off",
          oninput: (event) => (name = typed(event)),
        }),
        help && h("p.muted", null, help),
      ),
    ),
  );
}
