// The dialog that links a memory to code, or moves one of its links.
import { html, useState } from "../../vendor/preact.js";
import { change } from "../api.js";
import { Button, Problem } from "../ui/basics.js";
import { TargetInput } from "../ui/chooser.js";
import { closeDialog, Dialog, openDialog } from "../ui/dialog.js";
import { announce } from "./actions.js";

export const linkMemory = (memory, replacing) =>
  openDialog(html`<${Linker} memory=${memory} replacing=${replacing} />`);

function Linker({ memory: { id }, replacing }) {
  const [target, setTarget] = useState("");
  const [error, setError] = useState();
  const [isSaving, setSaving] = useState(false);
  function save(event) {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    const saving = replacing
      ? change("relink", { id, old: replacing.stored_as, target })
      : change("link", { id, target });
    saving.then(
      (outcome) => (closeDialog(), announce("Linked.", outcome)),
      (failure) => (setError(failure), setSaving(false)),
    );
  }
  const candidate = (text) => html`<${Button} onClick=${() => setTarget(text)}>${text}<//>`;
  return html`
    <${Dialog} title=${replacing ? "Move the link" : "Link to code"}>
      <form class="form" onSubmit=${save}>
        ${replacing && html`<p class="hint">It was on <code>${replacing.stored_as}</code>.</p>`}
        <${TargetInput}
          aria-label="Code"
          autofocus
          required
          value=${target}
          onChange=${setTarget}
        />
        ${replacing?.candidates.length > 0 && html`
          <div class="chips">Perhaps ${replacing.candidates.map(candidate)}</div>
        `}
        ${error && html`<${Problem} error=${error} />`}
        <footer><${Button} type="submit" look="primary" disabled=${isSaving}>Link<//></footer>
      </form>
    <//>
  `;
}
