// Search and filters over a list, beside the chosen memory.
import { html, useState } from "../../vendor/preact.js";
import { isLive, useAnswer, useSettled } from "../api.js";
import { useKeys } from "../keys.js";
import { isEditable, MemoryRow } from "../memory/card.js";
import { MemoryDetail } from "../memory/detail.js";
import { editMemory, newMemory } from "../memory/editor.js";
import { useInHand } from "../memory/hand.js";
import { amend, href } from "../router.js";
import { Button, Empty, Icon, Pending } from "../ui/basics.js";
import { countMemories } from "../words.js";
import { Filter, filtersFor } from "./memories/filters.js";

const PAGE = 50;

export function MemoriesView({ path, options, summary }) {
  const [limit, setLimit] = useState(PAGE);
  const offered = filtersFor(summary, options);
  const filters = Object.fromEntries(offered.map(({ name }) => [name, options[name] ?? ""]));
  const found = useAnswer("search", {
    query: useSettled(options.q ?? ""),
    filters,
    limit,
  });
  const { data, error } = found;
  const memories = data?.memories ?? [];
  const first = useInHand(data?.memories, "", found).memory;
  const id = path || first?.id;
  const position = id ? memories.findIndex((memory) => memory.id === id) : 0;
  const unlisted = useAnswer("show", data && position < 0 ? { id } : null);
  const chosen = memories[position] ?? (unlisted.isCurrent ? unlisted.data : undefined);
  const move = (step) => memories[position + step] && amend({}, memories[position + step].id);
  const isNarrowed = Object.values(options).some(Boolean);
  useKeys({
    j: () => move(1),
    k: () => move(-1),
    e: chosen && isEditable(chosen) && (() => editMemory(chosen)),
  });

  const row = (memory) => html`
    <${MemoryRow}
      key=${memory.id}
      memory=${memory}
      address=${href("memories", memory.id, options)}
      isCurrent=${memory === chosen}
    />
  `;
  return html`
    <header class="bar">
      <h1>Memories</h1>
      <label class="search">
        <${Icon} name="Search" />
        <input
          type="search"
          aria-label="Search memories"
          placeholder=${isLive ? "Ask a question, or type some words" : "Type some words"}
          value=${options.q ?? ""}
          onInput=${(event) => amend({ q: event.target.value }, "")}
          onKeyDown=${(event) => event.key === "Enter" && event.target.blur()}
        />
      </label>
      ${offered.map((filter) => html`<${Filter} ...${filter} value=${filters[filter.name]} />`)}
      ${isNarrowed && html`<${Button} look="quiet" href=${href("memories")}>Clear<//>`}
    </header>
    ${!data && html`<${Pending} error=${error} />`}
    ${data && !memories.length && !id && html`<${Nothing} isNarrowed=${isNarrowed || summary?.retired > 0} />`}
    ${data && (memories.length > 0 || id) && html`
      <div class="panes">
        <nav class="list" aria-label="Memories">
          <p class="hint">${data.count === null && "More than "}${countMemories(data.count ?? limit)}</p>
          ${memories.map(row)}
          ${data.has_more && html`<${Button} onClick=${() => setLimit(limit + PAGE)}>Show more<//>`}
        </nav>
        <div class="scroller" key=${chosen?.id}>
          ${chosen
            ? html`<${MemoryDetail} memory=${chosen} onForgotten=${() => amend({}, "")} />`
            : html`<${Pending} error=${unlisted.error} />`}
        </div>
      </div>
    `}
  `;
}

const Nothing = ({ isNarrowed }) =>
  isNarrowed
    ? html`
        <${Empty} icon="Search" title="No memory matches">
          <p>Try other words, or fewer filters.</p>
        <//>
      `
    : html`
        <${Empty} icon="StickyNote" title="No memories yet">
          <p>
            Write down a decision, a gotcha or a how-to, and pin it to the code that it is about.
          </p>
          ${isLive && html`
            <${Button} icon="Plus" look="primary" onClick=${newMemory}>Write the first<//>
          `}
        <//>
      `;
