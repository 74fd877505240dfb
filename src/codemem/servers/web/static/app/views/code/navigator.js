// The tree of files, above the outline of the open one.
import { html, useState } from "../../../vendor/preact.js";
import { useAnswer } from "../../api.js";
import { go, hereHref, href } from "../../router.js";
import { Icon, keepInSight, KindIcon } from "../../ui/basics.js";
import { baseName } from "../../words.js";

const MOST_KEYS = 200;

export const Navigator = ({ path, file, chosen }) => html`
  <aside class="navigator">
    <nav aria-label="Files">
      <h2>Files</h2>
      <div class="scroller"><${Listing} folder="" current=${path} /></div>
    </nav>
    ${file?.definitions.length > 0 && html`
      <nav aria-label="Outline">
        <h2>Outline</h2>
        <div class="scroller"><${Outline} file=${file} chosen=${chosen} /></div>
      </nav>
    `}
  </aside>
`;

const Count = ({ count }) => count > 0 && html`<small class="count">${count}</small>`;

function Listing({ folder, current }) {
  const { data = [] } = useAnswer("folder", { path: folder });
  const item = (entry) => {
    const Item = entry.path.endsWith("/") ? FolderItem : FileItem;
    return html`<li key=${entry.path}><${Item} ...${entry} current=${current} /></li>`;
  };
  return html`<ul class="tree">${data.map(item)}</ul>`;
}

function FolderItem({ path, memories, current }) {
  const [toggled, setToggled] = useState({});
  const holdsCurrent = current.startsWith(path);
  // Going to a file opens the folders above it, even those that were closed by hand.
  const isOpen = toggled.at === current ? toggled.isOpen : holdsCurrent || Boolean(toggled.isOpen);
  return html`
    <button
      class="entry"
      aria-expanded=${isOpen}
      onClick=${() => setToggled({ at: current, isOpen: !isOpen })}
    >
      <${Icon} name=${isOpen ? "ChevronDown" : "ChevronRight"} />
      <span class="clip">${baseName(path)}</span>
      <${Count} count=${isOpen ? 0 : memories} />
    </button>
    ${isOpen && html`<${Listing} folder=${path} current=${current} />`}
  `;
}

const FileItem = ({ path, memories, current }) => html`
  <a
    class="entry"
    href=${href("code", path)}
    aria-current=${path === current}
    ref=${path === current ? keepInSight : null}
  >
    <${Icon} name="File" />
    <span class="clip">${baseName(path)}</span>
    <${Count} count=${memories} />
  </a>
`;

/** Fields would crowd out the functions, and the inner keys of a large file its outer ones. */
function listed({ definitions }, isWanted) {
  const isLarge = definitions.length > MOST_KEYS;
  const isMinor = ({ kind, depth }) => kind === "field" || (kind === "key" && isLarge && depth > 0);
  return definitions.filter((each) => !isMinor(each) || isWanted(each));
}

function Outline({ file, chosen }) {
  const entry = (definition) => html`
    <a
      class="entry"
      href=${hereHref({ symbol: definition.key })}
      style=${`margin-left: ${definition.depth * 12}px`}
      aria-current=${definition === chosen}
      ref=${definition.key === chosen?.key ? keepInSight : null}
    >
      <${KindIcon} kind=${definition.kind} />
      <span class="clip">${definition.name}</span>
      <${Count} count=${definition.memories} />
    </a>
  `;
  return listed(file, (each) => each === chosen || each.memories > 0).map(entry);
}

/** It stands in for the outline in a window that has no room for one. */
export const OutlineMenu = ({ file, chosen }) => html`
  <select
    class="outline-menu"
    aria-label="Go to a definition"
    value=${chosen?.key ?? ""}
    onChange=${(event) => go(hereHref({ symbol: event.target.value }))}
  >
    <option value="">Outline</option>
    ${listed(file, (each) => each === chosen).map(
      ({ key, symbol }) => html`<option value=${key}>${symbol}</option>`,
    )}
  </select>
`;
