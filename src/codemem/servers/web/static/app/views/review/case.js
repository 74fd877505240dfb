// One memory in doubt, beside what became of its code, and the verdicts on it.
import { html, useRef, useState } from "../../../vendor/preact.js";
import { useAnswer } from "../../api.js";
import { useKeys } from "../../keys.js";
import { Action, confirm, forget } from "../../memory/actions.js";
import { isEditable, MemoryRow } from "../../memory/card.js";
import { MemoryText } from "../../memory/detail.js";
import { editMemory } from "../../memory/editor.js";
import { linkMemory } from "../../memory/linker.js";
import { href } from "../../router.js";
import { Button, Pending } from "../../ui/basics.js";
import { stateOf } from "../../words.js";
import { Findings } from "./finding.js";

/**
 * A hook: a memory and its findings, as they were first shown. A verdict is on what was read, so
 * they are replaced only after the reader's own action, or by `catchUp`.
 */
function useChangesAsRead(id) {
  const latest = useAnswer("changes", { id });
  const read = useRef({});
  const [, redraw] = useState();
  const isSame = read.current.data && latest.data &&
    stateOf(read.current.data.memory) === stateOf(latest.data.memory);
  if (isSame || !read.current.data || read.current.writes !== latest.writes) read.current = latest;
  const catchUp = read.current !== latest && latest.data && (() => redraw((read.current = latest)));
  return { ...read.current, catchUp };
}

export function Case({ listed, hasLeft, upcoming }) {
  const { data, error, catchUp } = useChangesAsRead(listed.id);
  const memory = data?.memory ?? listed;
  const row = (next) => html`<${MemoryRow} memory=${next} address=${href("review", next.id)} />`;
  return html`
    <div class="panes">
      <div class="verdict scroller">
        <${MemoryText} memory=${memory} />
        ${isEditable(memory) && html`<${Verdicts} memory=${memory} isShown=${Boolean(data)} />`}
        ${hasLeft && html`
          <a class="banner" data-tone="fresh" href=${href("review", upcoming[0]?.id)}>
            This memory no longer needs review. <b>Go on</b>
          </a>
        `}
        ${catchUp && !hasLeft && html`
          <button class="banner" data-tone="changed" onClick=${catchUp}>
            The memory or its code has changed again. <b>Show the new diff</b>
          </button>
        `}
        ${upcoming.length > 0 && html`
          <nav class="queue"><h2>Up next</h2>${upcoming.map(row)}</nav>
        `}
      </div>
      <div class="findings scroller" tabindex="0" role="region" aria-label="Changes">
        ${data ? html`<${Findings} ...${data} />` : html`<${Pending} error=${error} />`}
      </div>
    </div>
  `;
}

function Verdicts({ memory, isShown }) {
  const stale = memory.links.filter((link) => link.explicit && link.doubtful);
  const missing = stale.find((link) => link.status === "missing");
  const keys = {
    c: !missing && isShown && (() => confirm(memory)),
    e: () => editMemory(memory),
    r: () => linkMemory(memory, missing ?? stale[0]),
    f: () => forget(memory),
  };
  useKeys(keys);
  return html`
    <div class="actions">
      ${!missing && html`
        <${Action} memory=${memory} look="primary" shortcut="C" onClick=${keys.c}>Confirm<//>
      `}
      <${Button} look=${missing ? "primary" : ""} shortcut="R" onClick=${keys.r}>Relink<//>
      <${Button} shortcut="E" onClick=${keys.e}>Edit<//>
      <${Action} memory=${memory} look="danger" shortcut="F" onClick=${keys.f}>Forget<//>
    </div>
  `;
}
