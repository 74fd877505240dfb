// The dialog that links a memory to code, or moves one of its links.
import { html, useState } from "../../vendor/preact.js";
import { Button, Problem } from "../ui/basics.js";
import { TargetInput } from "../ui/chooser.js";
import { Dialog, openDialog } from "../ui/dialog.js";
import { useSaving } from "../ui/form.js";

export const linkMemory = (memory, replacing) =>
  openDialog(html`<${Linker} memory=${memory} replacing=${replacing} />`);

/** Whatever comes and goes is below the buttons, so that none of them moves under the pointer. */
function Linker({ memory: { id }, replacing }) {
  const [target, setTarget] = useState("");
  const call = ["link", { id, target, instead_of: replacing?.stored_as }];
  const { save, isSaving, error } = useSaving(call, "Linked.");
  const candidate = (text) => html`<${Button} onClick=${() => setTarget(text)}>${text}<//>`;
  return html`
    <${Dialog} title=${replacing ? "Move the link" : "Link to code"}>
      <form class="form" onSubmit=${save}>
        ${replacing && html`<p class="hint">It was on <code>${replacing.stored_as}</code>.</p>`}
        ${replacing?.candidates.length > 0 && html`
          <div class="chips">Perhaps ${replacing.candidates.map(candidate)}</div>
        `}
        <div class="target-row">
          <${TargetInput}
            aria-label="Code"
            autofocus
            required
            value=${target}
            onChange=${setTarget}
          />
          <${Button} type="submit" look="primary" disabled=${isSaving}>Link<//>
        </div>
        ${error && html`<${Problem} error=${error} />`}
      </form>
    <//>
  `;
}
