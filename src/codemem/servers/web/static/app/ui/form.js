// A dialog whose form makes one call. If that is refused, what was typed stays.
import { html, useState } from "../../vendor/preact.js";
import { change } from "../api.js";
import { submitOnCommandEnter } from "../keys.js";
import { announce } from "../memory/actions.js";
import { Button, Problem } from "./basics.js";
import { closeDialog, Dialog } from "./dialog.js";

/** A hook: the attributes of a text box, with its `value`. */
export function useField(first) {
  const [value, setValue] = useState(first);
  return { value, onInput: (event) => setValue(event.target.value) };
}

/** A hook: a dialog's `save`. `call` is a name and its arguments. `done` is said if it works. */
export function useSaving(call, done, onDone) {
  const [error, setError] = useState();
  const [isSaving, setSaving] = useState(false);
  function save(event) {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    change(...call).then(
      (outcome) => (closeDialog(), announce(done, outcome), onDone?.(outcome.answer)),
      (failure) => (setError(failure), setSaving(false)),
    );
  }
  return { save, isSaving, error };
}

export function FormDialog({ title, action, hint, isTouched, call, done, onDone, children }) {
  const { save, isSaving, error } = useSaving(call, done, onDone);
  return html`
    <${Dialog} title=${title} mayClose=${() => !isTouched || confirm("Discard what you typed?")}>
      <form class="form" onSubmit=${save} onKeyDown=${submitOnCommandEnter}>
        ${children}
        ${error && html`<${Problem} error=${error} />`}
        <footer>
          <span class="hint">${hint}</span>
          <${Button} type="submit" look="primary" disabled=${isSaving}>${action}<//>
        </footer>
      </form>
    <//>
  `;
}
