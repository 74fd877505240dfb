// The repository as a treemap, beside the code in it that most needs explaining.
import { html } from "../../vendor/preact.js";
import { isLive, useAnswer } from "../api.js";
import { useKeys } from "../keys.js";
import { MemoryRow } from "../memory/card.js";
import { amend, codeHref, go, href } from "../router.js";
import { Empty, Message, Pending, Segments } from "../ui/basics.js";
import { Crumbs } from "../ui/crumbs.js";
import { baseName, number, parentOf, symbolOf } from "../words.js";
import { complexityShade, COLOURINGS, filesMeasured, shareRun } from "./map/colourings.js";
import { Treemap } from "./map/treemap.js";
import { UnusedPanel, useUnused } from "./map/unused.js";

const COLOURS = [...Object.keys(COLOURINGS), ...(isLive ? ["unused"] : [])];
const NOT_MEASURED = "Nothing here has been measured. `codemem import FILE` reads a coverage report.";

export function MapView({ path, options }) {
  const { data, error } = useAnswer("map", { folder: path, whole: Boolean(options.whole) });
  const colour = COLOURS.includes(options.colour) ? options.colour : "complexity";
  const unused = useUnused(colour === "unused");
  const colouring = COLOURINGS[colour] ?? unused.colouring;
  useKeys({ Escape: () => path && go(href("map", parentOf(path), options)) });
  return html`
    <header class="bar">
      <${Crumbs} path=${path} options=${options} />
      <label class="switch">
        <input
          type="checkbox"
          checked=${Boolean(options.whole)}
          onChange=${(event) => amend({ whole: event.target.checked })}
        />
        Tests and vendored
      </label>
      <${Segments}
        label="Colour by"
        choices=${COLOURS}
        value=${colour}
        onChange=${(choice) => amend({ colour: choice })}
      />
    </header>
    ${!data && html`<${Pending} error=${error} />`}
    ${data?.tile.files === 0 && html`
        <${Empty} icon="Folder" title="No code here">
          <p>This project has no source files that codemem reads.</p>
        <//>
    `}
    ${data?.tile.files > 0 && html`
      <div class="panes">
        <div class="map">
          ${colour === "coverage" && !data.tile.measured && !data.tile.outdated && html`
            <${Message} text=${NOT_MEASURED} />
          `}
          ${colour === "coverage" && data.tile.measured > 0 && html`
            <p class="measured">${shareRun(data.tile)} <small>${filesMeasured(data.tile)}</small></p>
          `}
          <${Treemap}
            key=${data.tile.path}
            tile=${data.tile}
            colouring=${colouring}
            options=${options}
          />
          <${Legend} ...${colouring} />
        </div>
        ${colour === "unused"
          ? html`<${UnusedPanel} tile=${data.tile} ...${unused} />`
          : html`<${Panel} ...${data} />`}
      </div>
    `}
  `;
}

const Legend = ({ meaning, legend }) => html`
  <footer class="legend">
    <span>${meaning}</span>
    ${Object.entries(legend).map(
      ([shade, label]) => html`
      <span><i data-shade=${shade} />${label}</span>
    `,
    )}
    <span class="spacer" />
    <span><b class="pins">1</b>Memories</span>
    <span><b class="pins" data-tone="changed">1</b>Some stale</span>
  </footer>
`;

function Panel({ tile, unexplained, memories }) {
  const figures = {
    files: tile.files,
    lines: tile.lines,
    linked: tile.memories,
    stale: tile.stale,
  };
  const hard = (found) => html`
    <a class="hard" href=${codeHref(found)} title=${`${found.path}::${found.key}`}>
      <b data-shade=${complexityShade(found.complexity)}>${found.complexity}</b>
      <code class="clip">${symbolOf(found.key)}</code>
      <small class="clip">${baseName(found.path)}:${found.line}</small>
    </a>
  `;
  return html`
    <aside class="panel">
      <dl class="figures">
        ${Object.entries(figures).map(
          ([name, count]) => html`
          <div><dt>${name}</dt><dd>${number(count)}</dd></div>
        `,
        )}
      </dl>
      ${unexplained.length > 0 && html`
        <section>
          <h2>Hard, and unexplained</h2>
          <p class="hint">Complex functions with no memory</p>
          ${unexplained.map(hard)}
        </section>
      `}
      ${memories.length > 0 && html`
        <section>
          <h2>Worth knowing here</h2>
          ${memories.map((memory) => html`<${MemoryRow} memory=${memory} />`)}
        </section>
      `}
    </aside>
  `;
}
