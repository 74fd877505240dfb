// Places nodes in ranks from left to right: callers before callees.
import { dagre } from "../../vendor/graph.js";

const NODE = { width: 220, height: 46 };
const SIZE_OF_KIND = { more: { width: 160, height: 28 }, entity: { width: 150, height: 46 } };
const CHARACTER_WIDTH = 6;
const RETURN_LANE = 14; // Lines that run leftwards keep below those that run rightwards.
const UNSPOKEN = ["calls", "about"]; // The line's style says these.

export function layOut(neighbourhoods) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: "LR", nodesep: 12, edgesep: 12, ranksep: 76 });
  for (const { centre, nodes, edges } of neighbourhoods) {
    for (const node of [centre, ...nodes]) {
      graph.setNode(node.id, { node, ...(SIZE_OF_KIND[node.kind] ?? NODE) });
    }
    // Of equal choices, dagre puts the last edge on top.
    for (const edge of edges.filter(({ from, to }) => from !== to).reverse()) {
      const text = UNSPOKEN.includes(edge.label) ? "" : edge.label;
      const size = { text, width: text.length * CHARACTER_WIDTH, height: 12, labelpos: "c" };
      graph.setEdge(edge.from, edge.to, { ...edge, ...size }, edge.label);
    }
  }
  dagre.layout(graph);
  const placed = (edge) => ({
    ...edge,
    path: curve(graph.node(edge.from), edge, graph.node(edge.to)),
  });
  return {
    boxes: graph.nodes().map((id) => graph.node(id)),
    edges: graph.edges().map((name) => placed(graph.edge(name))),
  };
}

/** A line that leaves one box sideways, passes through the layout's bends, and enters the other. */
function curve(from, edge, to) {
  const side = Math.sign(to.x - from.x) / 2;
  const lane = side < 0 ? RETURN_LANE : 0;
  let last = { x: from.x + side * from.width, y: from.y + lane };
  const end = { x: to.x - side * to.width, y: to.y + lane };
  let path = `M${last.x},${last.y}`;
  // A line runs level under its label, and bends only before and after it.
  const bends = edge.points.slice(1, -1).flatMap(({ x, y }) => {
    const reach = x === edge.x ? side * edge.width : 0;
    return [
      { x: x - reach, y },
      { x: x + reach, y },
    ];
  });
  const isDirect = edge.points.length === 3 && !edge.text;
  for (const point of [...(isDirect ? [] : bends), end]) {
    const middle = (last.x + point.x) / 2;
    path += `C${middle},${last.y} ${middle},${point.y} ${point.x},${point.y}`;
    last = point;
  }
  return path;
}
