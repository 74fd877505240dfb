// Draws the graph on a surface that pans and zooms. Nodes are buttons, so the keyboard reaches them.
import { select, zoom, zoomIdentity } from "../../vendor/graph.js";
import { html, useLayoutEffect, useMemo, useRef } from "../../vendor/preact.js";
import { Button, KindIcon } from "../ui/basics.js";
import { baseName, capital, linesIn, plainText } from "../words.js";
import { layOut } from "./layout.js";

const MARGIN = 28;
const SMALLEST_READABLE = 0.7;

function useCamera(surface, world) {
  const camera = useMemo(() => zoom().scaleExtent([0.1, 2]).clickDistance(4), []);
  useLayoutEffect(() => {
    camera.on("zoom", ({ transform: { x, y, k } }) => {
      world.current.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    });
    select(surface.current).call(camera).on("dblclick.zoom", null);
  }, []);
  return {
    zoomBy: (factor) => select(surface.current).call(camera.scaleBy, factor),
    /** Show all the boxes or, if that would make them too small to read, those around `focus`. */
    frame(boxes, focus) {
      const [x, width] = span(boxes, "x", "width");
      const [y, height] = span(boxes, "y", "height");
      const { clientWidth, clientHeight } = surface.current;
      const fitting = Math.min(1, clientWidth / width, clientHeight / height);
      const isTooSmall = focus && fitting < SMALLEST_READABLE;
      const centre = isTooSmall ? focus : { x, y };
      const view = zoomIdentity
        .translate(clientWidth / 2, clientHeight / 2)
        .scale(isTooSmall ? SMALLEST_READABLE : fitting)
        .translate(-centre.x, -centre.y);
      select(surface.current).call(camera.transform, view);
    },
  };
}

/** Return the middle and the length, with margins, of what the boxes cover along one axis. */
function span(boxes, position, size) {
  const least = Math.min(...boxes.map((box) => box[position] - box[size] / 2));
  const most = Math.max(...boxes.map((box) => box[position] + box[size] / 2));
  return [(least + most) / 2, most - least + 2 * MARGIN];
}

export function Canvas({ opened, selected, onPick }) {
  const [surface, world] = [useRef(), useRef()];
  const camera = useCamera(surface, world);
  const { boxes, edges } = useMemo(() => layOut(Object.values(opened)), [opened]);
  useLayoutEffect(
    () =>
      camera.frame(
        boxes,
        boxes.find((box) => box.node.id === selected),
      ),
    [boxes],
  );

  const line = (edge) => html`
    <g
      class=${edge.from === selected || edge.to === selected ? "edge near" : "edge"}
      data-label=${edge.label}
    >
      <path d=${edge.path} marker-end="url(#arrow)" />
      <text x=${edge.x} y=${edge.y}>${edge.text}</text>
    </g>
  `;
  const button = ({ node, x, y, width, height }) => html`
    <button
      key=${node.id}
      class=${`node ${node.kind}`}
      title=${node.label}
      data-tone=${node.type}
      aria-current=${node.id === selected}
      aria-expanded=${node.id in opened}
      style=${`left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`}
      onClick=${() => onPick(node)}
      onFocus=${(event) => event.target.matches(":focus-visible") && camera.frame(boxes, { x, y })}
    >
      <${KindIcon} kind=${node.kind} />
      <${NodeText} node=${node} />
      ${node.memories > 0 && !(node.id in opened) && html`<b class="pins">${node.memories}</b>`}
    </button>
  `;
  return html`
    <div class="surface" ref=${surface}>
      <div class="world" ref=${world}>
        <svg aria-hidden="true">
          <marker
            id="arrow"
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="7"
            markerHeight="7"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
          ${edges.map(line)}
        </svg>
        ${boxes.map(button)}
      </div>
    </div>
    <div class="camera">
      <span class="hint">Click a node to expand it</span>
      <${Button} icon="Minus" label="Zoom out" onClick=${() => camera.zoomBy(0.8)} />
      <${Button} icon="Plus" label="Zoom in" onClick=${() => camera.zoomBy(1.25)} />
      <${Button} icon="Maximize" label="Show all" onClick=${() => camera.frame(boxes)} />
    </div>
  `;
}

function NodeText({ node }) {
  let [name, detail] = [node.label, node.path ?? node.category];
  if (node.kind === "memory") {
    name = plainText(node.label);
    detail = `${capital(node.category ?? node.type)}${node.doubt && ` · ${node.doubt}`}`;
  } else if (node.kind === "route") {
    detail = `Route · ${baseName(node.path)}`;
  } else if (node.key && !linesIn(node.key)) {
    const parts = node.label.split(".");
    name = parts.pop();
    detail = [parts.join("."), baseName(node.path)].filter(Boolean).join(" · ");
  }
  if (node.repository) detail = `${node.repository.split("@")[0]} › ${detail}`;
  return html`
    <span class="clip"><b class="clip">${name}</b><small class="clip">${detail}</small></span>
  `;
}
