// The memories whose changes do not seem to bear on them. They need no action.
import { html, useState } from "../../../vendor/preact.js";
import { useAnswer } from "../../api.js";
import { Action, confirmMinor } from "../../memory/actions.js";
import { isEditable } from "../../memory/card.js";
import { href } from "../../router.js";
import { RuleMark } from "../../rules/demands.js";
import { Message, Pending } from "../../ui/basics.js";
import { countMemories, headline, nameOf, sentence, stateOf } from "../../words.js";
import { Findings } from "./finding.js";

export function MinorChanges({ memories }) {
  const [read, setRead] = useState({});
  // A tick is for the change that was read, and goes when there is another.
  const ticked = memories.filter((memory) => read[memory.id] === stateOf(memory));
  const tick = (memory, isOn) => setRead({ ...read, [memory.id]: isOn && stateOf(memory) });
  const row = (memory) => html`
    <li key=${memory.id}>
      ${isEditable(memory) && html`
        <input
          type="checkbox"
          aria-label=${headline(memory)}
          checked=${ticked.includes(memory)}
          onChange=${(event) => tick(memory, event.target.checked)}
        />
      `}
      <${Change} memory=${memory} />
    </li>
  `;
  return html`
    <div class="scroller">
      <div class="memory-detail minor">
        <p class="hint">
          By their words, these changes do not bear on their memories, and need no action. Tick any
          that you have read and want to confirm.
        </p>
        <ul class="card">${memories.map(row)}</ul>
        ${ticked.some(isEditable) && html`
          <${Action} memory=${ticked[0]} look="primary" onClick=${() => confirmMinor(ticked)}>
            Confirm ${countMemories(ticked.length)}
          <//>
        `}
      </div>
    </div>
  `;
}

function Change({ memory }) {
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useAnswer("changes", isOpen ? { id: memory.id } : null);
  const changed = memory.links.filter((link) => link.explicit && link.status === "changed");
  const reason = (link) => html`
    <${Message} text=${`\`${nameOf(link)}\` ${sentence(link.reason ?? "it changed")}`} />
  `;
  return html`
    <div>
      ${memory.rule && html`<${RuleMark} />`}
      <a href=${href("memories", memory.id)}>${headline(memory)}</a>
      <details onToggle=${(event) => setOpen(event.target.open)}>
        <summary>${changed.map(reason)}</summary>
        ${data ? html`<${Findings} ...${data} />` : html`<${Pending} error=${error} />`}
      </details>
    </div>
  `;
}
