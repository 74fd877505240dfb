// Source lines, with each memory floated into the margin beside its line.
import { html, useMemo, useRef } from "../../../vendor/preact.js";
import { Note } from "../../memory/card.js";
import { route } from "../../router.js";
import { tokenLines } from "../../ui/syntax.js";
import { Block } from "./block.js";
import { notesByLine } from "./margin.js";
import { useReadingPosition } from "./position.js";

const LINES_IN_BLOCK = 100;

/** By line, whether the tests ran it. */
const runsOf = (coverage) =>
  new Map([
    ...(coverage?.ran ?? []).map((line) => [line, "yes"]),
    ...(coverage?.missed ?? []).map((line) => [line, "no"]),
  ]);

/** Return the first line of each block: a note can only be placed between two of them. */
function blockStarts(count, notes) {
  const regular = Array.from(
    { length: Math.ceil(count / LINES_IN_BLOCK) },
    (_, n) => n * LINES_IN_BLOCK + 1,
  );
  return [...new Set([...regular, ...notes.keys()])].sort((a, b) => a - b);
}

export function Source({ file, chosen, span }) {
  const element = useRef();
  const lines = useMemo(() => tokenLines(file.text.replace(/\n$/, ""), file.language), [file.text]);
  const named = useMemo(() => Map.groupBy(file.definitions, (each) => each.line), [file]);
  const runs = useMemo(() => runsOf(file.coverage), [file]);
  const landed = useMemo(() => span?.first, [route.get().visit]);
  const notes = notesByLine(file, named, landed);
  const starts = blockStarts(lines.length, notes);
  const focus = useReadingPosition(element, file, span && Math.min(span.first, lines.length));

  const isChosen = (start, { symbol }) =>
    start === span?.first && (!chosen || symbol === chosen.symbol);
  const note = (start) => (each) => html`<${Note} ...${each} isChosen=${isChosen(start, each.link)} />`;
  const block = (start, index) => {
    const end = starts[index + 1] ?? lines.length + 1;
    const tone = notes.get(start)?.find(({ link }) => link.line)?.memory.type;
    return [
      notes.has(start) && html`
        <div class="notes" key=${`notes ${start}`}>${notes.get(start).map(note(start))}</div>
      `,
      html`
        <${Block}
          key=${start}
          file=${file}
          lines=${lines.slice(start - 1, end - 1)}
          ...${{ start, named, runs, chosen, span, focus, tone }}
        />
      `,
    ];
  };
  return html`
    <div class="scroller" ref=${element} tabindex="0" role="region" aria-label="Source">
      <div class=${notes.size ? "source with-notes" : "source"}>${starts.flatMap(block)}</div>
    </div>
  `;
}
