// A graph that grows by a node's neighbours when the node is clicked. The address holds its state.
import { html, useEffect, useMemo, useState } from "../../vendor/preact.js";
import { call, revision, useAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { isEditable } from "../memory/card.js";
import { MemoryText } from "../memory/detail.js";
import { editMemory } from "../memory/editor.js";
import { amend, codeHref, href, route } from "../router.js";
import { Button, Message, Pending } from "../ui/basics.js";
import { PlaceRow, Rows } from "../ui/places.js";
import { toastError } from "../ui/toast.js";
import { Canvas } from "./canvas.js";

const FIRST_LIMIT = 6;
const LIMIT_STEP = 12;

/** By the id of each open node, how many neighbours of a kind it shows. */
function limitsIn(address) {
  try {
    return Object.fromEntries(Object.entries(JSON.parse(address)).filter(([, limit]) => limit > 0));
  } catch {
    return {};
  }
}

const keep = (limits, node) =>
  amend({ open: Object.keys(limits).length > 0 && JSON.stringify(limits), node });

/** A hook: by node id, the neighbourhoods. Renamed nodes are followed, and lost ones dropped. */
function useNeighbourhoods(start, open) {
  const [state, setState] = useState({});
  const asked = useMemo(() => new Map(), [revision.use()]);
  function ask([node, limit]) {
    const question = `${limit} ${node}`;
    if (!asked.has(question)) asked.set(question, call("neighbours", { node, limit }));
    return asked.get(question).then(
      (found) => ({ node, found }),
      (error) => ({ node, error }),
    );
  }
  function draw([first, ...others]) {
    if (first.error) return setState({ error: first.error });
    const answers = [first, ...others.filter(({ found }) => found)];
    const opened = Object.fromEntries(answers.map(({ found }) => [found.centre.id, found]));
    // The same object is kept unless something differs, so that the view does not move for nothing.
    setState((old) => (JSON.stringify(old.opened) === JSON.stringify(opened) ? old : { opened }));
    const astray = others.filter(({ node, found }) => found?.centre.id !== node);
    if (!astray.length) return;
    astray.forEach(({ error }) => error && toastError(error));
    const selected = answers.find(({ node }) => node === route.get().options.node)?.found;
    const limits = answers.slice(1).map(({ found }) => [found.centre.id, found.limit]);
    keep(Object.fromEntries(limits), selected?.centre.id);
  }
  useEffect(() => {
    let isWanted = true;
    const wanted = Object.entries({ [start]: FIRST_LIMIT, ...limitsIn(open) });
    Promise.all(wanted.map(ask)).then((answers) => isWanted && draw(answers));
    return () => (isWanted = false);
  }, [open, asked]);
  return state;
}

export function GraphExplorer({ start }) {
  const { options } = route.use();
  const { opened, error } = useNeighbourhoods(start, options.open);
  if (!opened) return html`<${Pending} error=${error} />`;

  const limits = limitsIn(options.open);
  const centres = Object.values(opened).map(({ centre }) => centre);
  const drawn = [...centres, ...Object.values(opened).flatMap(({ nodes }) => nodes)];
  const selected = drawn.find((node) => node.id === options.node) ?? drawn[0];
  function onPick({ id, kind, of, repository }) {
    if (kind === "more") keep({ ...limits, [of]: opened[of].limit + LIMIT_STEP }, of);
    else keep(id in opened || repository ? limits : { ...limits, [id]: FIRST_LIMIT }, id);
  }
  const { [selected.id]: _, ...withoutSelected } = limits;
  const canCollapse = Object.keys(opened).indexOf(selected.id) > 0;
  return html`
    <div class="graph">
      <${Canvas} opened=${opened} selected=${selected.id} onPick=${onPick} />
      <aside class="inspector">
        <${Inspector} key=${selected.id} node=${selected}>
          ${canCollapse && html`
            <${Button} look="quiet" onClick=${() => keep(withoutSelected, "")}>Collapse<//>
          `}
        <//>
      </aside>
    </div>
  `;
}

const spelling = (place) => html`<${PlaceRow} place=${place} text=${place.text} />`;

/** The lines that spell a name and have no edge. Any of them may be a caller. */
const Unresolved = ({ heading, places }) => html`
  <section class="unresolved">
    <h3>${heading}</h3>
    <${Rows} items=${places} row=${spelling} />
  </section>
`;

function Inspector({ node, children }) {
  const name = node.id.slice(node.id.indexOf(":") + 1);
  const memory = useAnswer("show", node.kind === "memory" ? { id: name } : null).data;
  useKeys({ e: memory && isEditable(memory) && (() => editMemory(memory)) });
  const address = {
    memory: () => href("memories", name),
    entity: () => href("memories", "", { entity: node.label }),
  };
  return html`
    ${memory
      ? html`<${MemoryText} memory=${memory} />`
      : html`
          <div>
            <h2>${node.label}</h2>
            <p class="hint">
              ${node.path ?? node.category ?? "entity"}${node.line > 0 && `:${node.line}`}
            </p>
            ${node.repository && html`<p class="hint">In the repository ${node.repository}</p>`}
            ${node.remarks?.map((remark) => html`<${Message} text=${remark} />`)}
            ${node.unresolved && html`<${Unresolved} ...${node.unresolved} />`}
          </div>
        `}
    <div class="actions">
      ${!node.repository && html`
        <${Button} icon="ArrowRight" href=${address[node.kind]?.() ?? codeHref(node)}>
          ${{ memory: "Open memory", entity: "Its memories" }[node.kind] ?? "Open source"}
        <//>
      `}
      ${children}
    </div>
  `;
}
