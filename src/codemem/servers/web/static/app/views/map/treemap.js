// Draws the tiles as links, so that the keyboard and the browser's history work on them.
import { html, useLayoutEffect, useMemo, useRef, useState } from "../../../vendor/preact.js";
import { hierarchy, treemap, treemapSquarify } from "../../../vendor/treemap.js";
import { codeHref, href } from "../../router.js";
import { baseName, countMemories, plural, symbolOf } from "../../words.js";
import { filesMeasured, HARD, shareRun } from "./colourings.js";

const HEADING_HEIGHT = 22;
const SMALLEST_OPENED = { width: 84, height: 64 };
const SMALLEST_NAMED = { width: 44, height: 20 };
const SMALLEST_PINNED = { width: 44, height: 40 };
const SMALLEST_UPRIGHT = { width: 20, height: 70 };
const SMALLEST_DRAWN = { width: 2, height: 2 };

const fits = (node, { width, height }) => node.x1 - node.x0 >= width && node.y1 - node.y0 >= height;
const isOpened = (node) => Boolean(node.children) && fits(node, SMALLEST_OPENED);

/** Let a function's name wrap between its words. */
const breakable = (name) => name.replace(/(?<=[a-z]_)(?=[a-z])|(?<=[a-z])(?=[A-Z])/g, "\u200b");

/** Join a folder with its only subfolder, as in `src/flask/`. */
function onlyDescendant(tile) {
  const [first, second] = tile.parts;
  return first?.path.endsWith("/") && !second ? onlyDescendant(first) : tile;
}

function layOut(tile, size) {
  const root = hierarchy(tile, (each) => each.parts.map(onlyDescendant)).sum((each) =>
    each.parts.length ? 0 : each.lines,
  );
  // A file is as large as all its lines, and its functions share that room.
  root.eachAfter((node) => {
    if (!node.children) return;
    const scale = node.children[0].data.key ? node.data.lines / node.value : 1;
    for (const child of node.children) child.value *= scale;
    node.value = node.data.lines;
  });
  root.sort((a, b) => b.value - a.value);
  treemap()
    .tile(treemapSquarify.ratio(1.3))
    .size(size)
    .round(true)
    .paddingInner((node) => (node.depth ? 2 : 6))
    .paddingOuter((node) => (node.depth ? 4 : 0))
    .paddingTop((node) => (node.depth ? HEADING_HEIGHT : 0))(root);
  const shown = (node) => [node, ...(isOpened(node) ? node.children.flatMap(shown) : [])];
  return root.children.flatMap(shown).filter((node) => fits(node, SMALLEST_DRAWN));
}

function useSize(element) {
  const [size, setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: box }]) =>
      setSize([box.width, box.height]),
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

export function Treemap({ tile, colouring, options }) {
  const element = useRef();
  const size = useSize(element);
  const [pointed, point] = useState();
  const nodes = useMemo(() => layOut(tile, size), [tile, size]);
  const tiles = useMemo(
    () =>
      nodes.map(
        (node) =>
          html`<${Tile} node=${node} colouring=${colouring} options=${options} point=${point} />`,
      ),
    [nodes, colouring, options],
  );
  return html`
    <div class="treemap" ref=${element} onMouseLeave=${() => point(null)}>
      ${tiles}${pointed && html`<${Tip} node=${pointed} size=${size} colouring=${colouring} />`}
    </div>
  `;
}

function Tile({ node, colouring, options, point }) {
  const { x0, x1, y0, y1, data: tile } = node;
  const isFolder = tile.path.endsWith("/");
  const isFrame = isOpened(node);
  const name = symbolOf(tile.key).split(".").pop() || tile.path.slice(node.parent.data.path.length);
  const isUpright = !tile.key && !fits(node, SMALLEST_NAMED) && fits(node, SMALLEST_UPRIGHT);
  const isNamed = isUpright || fits(node, SMALLEST_NAMED);
  const hasPins = tile.memories > 0 && !tile.key && (isFrame || fits(node, SMALLEST_PINNED));
  return html`
    <a
      class=${`tile ${isFrame ? "frame" : ""} ${isUpright ? "upright" : ""} ${tile.key && "function"}`}
      href=${isFolder ? href("map", tile.path, options) : codeHref(tile)}
      aria-label=${tile.key || tile.path}
      tabindex=${!tile.key && (isNamed || node.depth === 1) ? 0 : -1}
      data-shade=${isFrame ? null : colouring.shade(tile)}
      style=${`left: ${x0}px; top: ${y0}px; width: ${x1 - x0}px; height: ${y1 - y0}px`}
      onMouseEnter=${() => point(node)}
      onFocus=${() => point(node)}
    >
      ${isNamed && html`<span class="clip">${tile.key ? breakable(name) : name}</span>`}
      ${hasPins && html`
        <b class="pins" data-tone=${tile.stale ? tile.status : null}>${tile.memories}</b>
      `}
    </a>
  `;
}

/** It opens from the middle of its tile towards the middle of the map, and so stays inside. */
function Tip({ node: { x0, x1, y0, y1, data: tile }, size: [width, height], colouring }) {
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  const across = x < width / 2 ? `left: ${x}px` : `right: ${width - x}px`;
  const down = y < height / 2 ? `top: ${y + 14}px` : `bottom: ${height - y + 14}px`;
  return html`
    <div class="tip" style=${`${across}; ${down}`}>
      <b>${symbolOf(tile.key) || baseName(tile.path)}</b>
      <small>${tile.path}</small>
      <span>
        ${tile.path.endsWith("/") && `${plural(tile.files, "file")} · `}${plural(tile.lines, "line")}
      </span>
      <span>${countMemories(tile.memories)}${tile.stale > 0 && `, ${tile.stale} stale`}</span>
      ${tile.complexity >= HARD && html`<span>Complexity ${tile.complexity}, unexplained</span>`}
      ${tile.measured > 0 && html`<span>${shareRun(tile)}</span>`}
      ${tile.measured > 0 && tile.files > 1 && html`<span>${filesMeasured(tile)}</span>`}
      ${tile.outdated > 0 && html`<span>Changed since it was measured</span>`}
      ${colouring.remarks?.(tile).map((remark) => html`<span>${remark}</span>`)}
    </div>
  `;
}
