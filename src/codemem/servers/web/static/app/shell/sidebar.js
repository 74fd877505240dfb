import { html } from "../../vendor/preact.js";
import { isLive } from "../api.js";
import { newMemory } from "../memory/editor.js";
import { recording } from "../recording.js";
import { href } from "../router.js";
import { keptTheme } from "../storage.js";
import { Button, Icon } from "../ui/basics.js";
import { ago, capital, number, projectName } from "../words.js";
import { openHelp } from "./help.js";
import { openPalette } from "./palette.js";

const root = document.documentElement;

root.style.colorScheme = keptTheme.get() ?? "";

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
  root.style.colorScheme = next === system ? "" : next;
  keptTheme.set(root.style.colorScheme);
}

export function Sidebar({ views, current, summary }) {
  const counts = { memories: summary?.memories, review: summary?.stale, rules: summary?.rules };
  const item = ({ name, icon }) => html`
    <a href=${href(name)} title=${capital(name)} aria-current=${name === current ? "page" : null}>
      <${Icon} name=${icon} />
      <span>${capital(name)}</span>
      ${counts[name] > 0 && html`<small class=${name}>${number(counts[name])}</small>`}
    </a>
  `;
  return html`
    <aside class="sidebar">
      <div class="brand">
        <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M5 3.5h6v9l-3-2.2-3 2.2z" /></svg>
        <span class="clip"><b class="clip">${projectName}</b><small>codemem</small></span>
      </div>
      <${Button} icon="Search" label="Search" shortcut="/" look="find" onClick=${openPalette}>
        <span>Search</span>
      <//>
      <nav aria-label="Views">${views.map(item)}</nav>
      ${isLive
        ? html`
            <${Button} icon="Plus" label="New memory" shortcut="N" onClick=${newMemory}>
              <span>New memory</span>
            <//>
          `
        : html`<p class="exported">Read-only, exported ${ago(recording.made_at)}</p>`}
      <footer>
        <${Button} icon="Moon" label="Light or dark" look="quiet" onClick=${toggleTheme} />
        <${Button} icon="Keyboard" label="Keyboard shortcuts" look="quiet" onClick=${openHelp} />
      </footer>
    </aside>
  `;
}
