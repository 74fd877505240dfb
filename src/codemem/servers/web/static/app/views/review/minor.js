// The memories whose changes do not seem to bear on them. They need no action.
import { html, useState } from "../../../vendor/preact.js";
import { Action, confirmMinor } from "../../memory/actions.js";
import { isEditable } from "../../memory/card.js";
import { href } from "../../router.js";
import { Message } from "../../ui/basics.js";
import { countMemories, headline, nameOf, sentence } from "../../words.js";
import { Findings } from "./finding.js";

export function MinorChanges({ memories }) {
  const [read, setRead] = useState({});
  const ticked = memories.filter((memory) => read[memory.id]);
  const row = (memory) => html`
    <li key=${memory.id}>
      ${isEditable(memory) && html`
        <input
          type="checkbox"
          aria-label=${headline(memory)}
          checked=${Boolean(read[memory.id])}
          onChange=${(event) => setRead({ ...read, [memory.id]: event.target.checked })}
        />
      `}
      <${Change} memory=${memory} />
    </li>
  `;
  return html`
    <div class="scroller">
      <div class="memory-detail minor">
        <header class="actions">
          <p class="spacer hint">
            By their words, these changes do not bear on their memories, and need no action. Tick
            any that you have read and want to confirm.
          </p>
          ${ticked.some(isEditable) && html`
            <${Action} memory=${ticked[0]} look="primary" onClick=${() => confirmMinor(ticked)}>
              Confirm ${countMemories(ticked.length)}
            <//>
          `}
        </header>
        <ul class="card">${memories.map(row)}</ul>
      </div>
    </div>
  `;
}

function Change({ memory }) {
  const [isOpen, setOpen] = useState(false);
  const changed = memory.links.filter((link) => link.explicit && link.status === "changed");
  const reason = (link) => html`
    <${Message} text=${`\`${nameOf(link)}\` ${sentence(link.reason ?? "it changed")}`} />
  `;
  return html`
    <div>
      <a href=${href("memories", memory.id)}>${headline(memory)}</a>
      <details onToggle=${(event) => setOpen(event.target.open)}>
        <summary>${changed.map(reason)}</summary>
        ${isOpen && html`<${Findings} memory=${memory} />`}
      </details>
    </div>
  `;
}
