// An exported page holds the answers that it needs, and searches them by plain words.
import { statusesOf } from "./words.js";

const element = document.getElementById("recording");
export const recording = element && JSON.parse(element.textContent);

const MOST_FOUND = 8;

function search({ query, filters, limit }) {
  const words = query.toLowerCase().split(/\s+/);
  const { standing, status, since, ...others } = filters;
  const earliest = since ? Date.now() - parseInt(since) * 86_400_000 : 0;
  const wanted = Object.entries(others).filter(([, value]) => value);
  const found = recording.memories.filter((memory) => {
    const links = memory.links.map((link) => link.stored_as);
    const text = [memory.title, memory.content, memory.tags, links].join(" ").toLowerCase();
    const passes = wanted.every(([name, value]) => [memory[name]].flat().includes(value));
    if (Boolean(memory.retired) !== (standing === "retired")) return false;
    if (status && !statusesOf(memory).includes(status)) return false;
    if (new Date(memory.created_at) < earliest) return false;
    return passes && words.every((word) => text.includes(word));
  });
  return { memories: found.slice(0, limit), count: found.length, has_more: found.length > limit };
}

function find({ text }) {
  const [, wanted, line] = text.toLowerCase().match(/^(.*?)(?:::.*|:(\d+))?$/s);
  return recording.sources
    .filter((path) => path.toLowerCase().includes(wanted))
    .slice(0, MOST_FOUND)
    .map((path) => ({ path, key: "", kind: "file", name: path, matches: [], asked_line: line }));
}

const show = ({ id }) => recording.memories.find((memory) => memory.id === id);
const COMPUTED = { search, find, show };

export function replay(name, args) {
  const position = recording.positions[JSON.stringify([name, args])];
  const answer = COMPUTED[name]?.(args) ?? recording.answers[position];
  if (!answer) throw Object.assign(new Error("This export leaves that out."), { isLeftOut: true });
  return answer;
}
