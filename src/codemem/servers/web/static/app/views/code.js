// A file, with its memories in the margin, or the graph around one of its definitions.
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { isLive, refresh, useAnswer, useSlowAnswer } from "../api.js";
import { GraphExplorer } from "../graph/explorer.js";
import { useKeys } from "../keys.js";
import { MemoryRow } from "../memory/card.js";
import { newMemory } from "../memory/editor.js";
import { amend, go, href } from "../router.js";
import { openPalette } from "../shell/palette.js";
import { Button, Empty, Pending, Segments } from "../ui/basics.js";
import { Crumbs } from "../ui/crumbs.js";
import { baseName, targetOf } from "../words.js";
import { History } from "./code/history.js";
import { Navigator, OutlineMenu } from "./code/navigator.js";
import { Coverage, FileProblem, Lost } from "./code/remarks.js";
import { chosenIn, spanOf, useFollowing, useSelection } from "./code/selection.js";
import { Source } from "./code/source.js";
import { NoteStepper } from "./code/stepper.js";

export function CodeView({ path, options }) {
  const { data, error, isCurrent } = useAnswer("file", path ? { path } : null);
  const file = data?.path === path ? data : null;
  useFirstRoutes(file);
  const chosen = file && chosenIn(file, options);
  const isSought = useFollowing(path, options, file, chosen);
  useSelection(file, options, chosen);
  const isLost = file && options.symbol && !chosen;
  const target = targetOf(path, chosen?.key);
  const hasGraph = isLive && file?.is_source;
  const tab = hasGraph && options.tab === "graph" ? "graph" : "source";
  const hasHistory = isLive && tab === "source" && file;
  const show = (next) => go(href("code", path, { ...options, tab: next === "graph" && next }));
  const toggleHistory = () => amend({ history: !options.history });
  useKeys({
    g: hasGraph && (() => show(tab === "graph" ? "source" : "graph")),
    h: hasHistory && toggleHistory,
  });

  function content() {
    if (!path) return html`<${Start} />`;
    if (error?.isLeftOut) return html`<${LeftOut} />`;
    if (!file) return html`<${Pending} error=${isCurrent && !isSought && error} />`;
    if (file.text === null) return html`<${NotText} file=${file} />`;
    if (tab === "source")
      return html`<${Source} key=${path} ...${{ file, chosen }} span=${spanOf(chosen, options)} />`;
    if (isLost) return isSought && html`<${Pending} />`;
    return html`<${GraphExplorer} key=${target} start=${`code:${target}`} />`;
  }
  return html`
    <header class="bar">
      <${Crumbs} path=${path} />
      ${file?.definitions.length > 0 && html`<${OutlineMenu} file=${file} chosen=${chosen} />`}
      ${tab === "source" && file?.text && file.memories.length > 0 && html`
        <${NoteStepper} count=${file.memories.length} />
      `}
      ${hasHistory && html`
        <${Button}
          icon="GitCommitHorizontal"
          label="History"
          aria-pressed=${Boolean(options.history)}
          onClick=${toggleHistory}
        >
          <span class="wide-only">History</span>
        <//>
      `}
      ${hasGraph && html`
        <${Segments} label="Show" choices=${["source", "graph"]} value=${tab} onChange=${show} />
      `}
      ${isLive && file && html`
        <${Button} icon="Plus" label="Add memory" onClick=${newMemory}>
          <span class="wide-only">Add memory</span>
        <//>
      `}
    </header>
    <div class="panes">
      <${Navigator} path=${path} file=${file} chosen=${chosen} />
      <div class=${path ? "reader" : "reader idle"}>
        ${file?.problem && html`<${FileProblem} file=${file} lost=${isLost && options.symbol} />`}
        ${isLost && !isSought && !file.problem && html`<${Lost} symbol=${options.symbol} />`}
        ${file?.coverage && tab === "source" && html`<${Coverage} coverage=${file.coverage} />`}
        ${content()}
        ${hasHistory && options.history && !isLost && html`
          <${History} key=${target} target=${target} name=${chosen?.symbol ?? baseName(path)} />
        `}
      </div>
    </div>
  `;
}

/** A hook that has the file read again, if it turns out to have routes that it does not show. */
function useFirstRoutes(file) {
  const asked = isLive && file?.is_source ? { path: file.path } : null;
  const { data: routes, isCurrent } = useSlowAnswer("routes", asked);
  const isShown = (key) => file.definitions.some((each) => each.key === key);
  const lacksSome = Boolean(asked && isCurrent && routes && !routes.every(isShown));
  useLayoutEffect(() => void (lacksSome && refresh()), [lacksSome]);
}

const Start = () => html`
  <${Empty} icon="Code" title="Choose a file">
    <p>Its memories appear beside the lines that they belong to.</p>
    <${Button} icon="Search" shortcut="/" onClick=${openPalette}>Find a file or definition<//>
  <//>
`;

const LeftOut = () => html`
  <${Empty} icon="File" title="Not in this export">
    <p>It holds only files that have memories. <code>codemem web</code> shows them all.</p>
  <//>
`;

const NotText = ({ file }) => html`
  <div class="scroller">
    <div class="memory-detail">
      <p class="hint">
        ${isLive
          ? "This file is not shown: it is gone, ignored, too large, or not text."
          : "An export holds source code only."}
      </p>
      <div class="card" hidden=${!file.memories.length}>
        ${file.memories.map((memory) => html`<${MemoryRow} memory=${memory} />`)}
      </div>
    </div>
  </div>
`;
