// The dialog that asks what becomes of the memories that a new one seems to contradict.
import { html, useState } from "../../vendor/preact.js";
import { call } from "../api.js";
import { Button } from "../ui/basics.js";
import { closeDialog, Dialog, openDialog } from "../ui/dialog.js";
import { Action, supersede } from "./actions.js";
import { MemoryText } from "./detail.js";

/** It takes the place of the dialog that wrote the memory, or closes that. */
export async function askAboutRivals(memory) {
  const rivals = await call("contradicted", { id: memory.id }).catch(() => []);
  if (rivals.length) openDialog(html`<${Rivals} memory=${memory} found=${rivals} />`);
  else closeDialog();
}

function Rivals({ memory, found }) {
  const [retired, setRetired] = useState([]);
  async function retire(rival) {
    const isDone = await supersede(rival, memory);
    // A refusal is told in a toast, which a dialog would cover.
    if (!isDone || retired.length + 1 === found.length) closeDialog();
    else setRetired((others) => [...others, rival]);
  }
  const one = (rival) => html`
    <div class="card rival">
      <${MemoryText} memory=${rival} />
      ${retired.includes(rival)
        ? html`<${Button} disabled>Retired<//>`
        : html`<${Action} memory=${rival} onClick=${() => retire(rival)}>Retire this one<//>`}
    </div>
  `;
  return html`
    <${Dialog} title="Saved. Does it replace an older memory?" mayClose=${() => true}>
      <div class="form">
        <p class="hint">What is below seems to say otherwise. A retired memory is not recalled.</p>
        ${found.map(one)}
        <footer>
          <${Button} autofocus onClick=${(event) => event.detail < 2 && closeDialog()}>
            ${found.length > 1 ? "Keep the rest" : "Keep both"}
          <//>
        </footer>
      </div>
    <//>
  `;
}
