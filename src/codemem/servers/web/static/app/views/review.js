// The memories in doubt, one at a time, each beside what became of its code.
import { html, useRef } from "../../vendor/preact.js";
import { useAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { Action, confirm, forget } from "../memory/actions.js";
import { isEditable, MemoryRow } from "../memory/card.js";
import { MemoryText } from "../memory/detail.js";
import { editMemory } from "../memory/editor.js";
import { linkMemory } from "../memory/linker.js";
import { amend, href } from "../router.js";
import { Button, Empty, Pending } from "../ui/basics.js";
import { number, plural } from "../words.js";
import { Findings } from "./review/finding.js";
import { MinorChanges } from "./review/minor.js";

const MOST_UPCOMING = 20;

export function ReviewView({ path: id, options }) {
  const { data, error } = useAnswer("stale");
  const minor = useAnswer("minor").data;
  const queue = data ?? [];
  // When a memory is settled it leaves the queue, and the next one takes its position.
  const last = useRef(0);
  const named = queue.findIndex((memory) => memory.id === id);
  const position = named < 0 ? Math.max(0, Math.min(last.current, queue.length - 1)) : named;
  last.current = position;
  // Another memory must not stand in for one that was asked for, and was never in the queue.
  const met = useRef(new Set()).current;
  if (named >= 0) met.add(id);
  const isAbsent = data && id && !met.has(id);
  const showsMinor = data && !isAbsent && minor?.length > 0 && (options.minor || !queue.length);
  const memory = isAbsent || showsMinor ? null : queue[position];
  const move = (step) => memory && queue[position + step] && amend({}, queue[position + step].id);
  useKeys({ j: () => move(1), k: () => move(-1) });

  return html`
    <header class="bar">
      <h1>Review</h1>
      <span class="hint spacer">
        ${memory && "Does this memory still hold?"}${showsMinor && "Minor changes"}
      </span>
      ${memory && minor?.length > 0 && html`
        <${Button} look="quiet" href=${href("review", "", { minor: true })}>
          ${plural(minor.length, "minor change")}
        <//>
      `}
      ${showsMinor && queue.length > 0 && html`
        <${Button} href=${href("review")}>${number(queue.length)} in doubt<//>
      `}
      ${memory && html`
        <span class="hint">${number(position + 1)} of ${number(queue.length)}</span>
        <${Button}
          icon="ChevronLeft"
          label="Previous"
          disabled=${position === 0}
          onClick=${() => move(-1)}
        />
        <${Button}
          icon="ChevronRight"
          label="Next"
          disabled=${position === queue.length - 1}
          onClick=${() => move(1)}
        />
      `}
    </header>
    ${!data && html`<${Pending} error=${error} />`}
    ${isAbsent && html`
      <${Empty} icon="CircleCheckBig" title="That memory needs no review">
        <div class="actions">
          <${Button} href=${href("memories", id)}>Open it<//>
          <${Button} href=${href("review")}>Go to the queue<//>
        </div>
      <//>
    `}
    ${showsMinor && html`<${MinorChanges} memories=${minor} />`}
    ${data && minor && !memory && !isAbsent && !showsMinor && html`
      <${Empty} icon="CircleCheckBig" title="Nothing to review">
        <p>When code changes or disappears under a memory, that memory shows up here.</p>
      <//>
    `}
    ${memory && html`
      <${Case}
        key=${memory.id}
        memory=${memory}
        upcoming=${queue.slice(position + 1, position + 1 + MOST_UPCOMING)}
      />
    `}
  `;
}

function Case({ memory, upcoming }) {
  const row = (next) => html`<${MemoryRow} memory=${next} address=${href("review", next.id)} />`;
  return html`
    <div class="panes">
      <div class="verdict scroller">
        <${MemoryText} memory=${memory} />
        ${isEditable(memory) && html`<${Verdicts} memory=${memory} />`}
        ${upcoming.length > 0 && html`
          <nav class="queue"><h2>Up next</h2>${upcoming.map(row)}</nav>
        `}
      </div>
      <div class="findings scroller" tabindex="0" role="region" aria-label="Changes">
        <${Findings} memory=${memory} />
      </div>
    </div>
  `;
}

function Verdicts({ memory }) {
  const stale = memory.links.filter((link) => link.explicit && link.doubtful);
  const missing = stale.find((link) => link.status === "missing");
  const keys = {
    c: !missing && (() => confirm(memory)),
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
