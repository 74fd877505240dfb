// Source lines, with each memory floated into the margin beside its line.
import { html, useMemo, useRef } from "../../../vendor/preact.js";
import { Note } from "../../memory/card.js";
import { tokenLines } from "../../ui/syntax.js";
import { Block } from "./block.js";
import { useReadingPosition } from "./position.js";

const LINES_IN_BLOCK = 100;

/** By line, the notes to show there. Those on the whole file, or on code now gone, go first. */
function notesByLine({ path, memories }, named) {
  const notes = new Map();
  for (const memory of memories) {
    for (const link of memory.links.filter((each) => each.path === path)) {
      const definition = named.get(link.line);
      const line = definition?.symbol === link.symbol ? definition.first_line : (link.line ?? 1);
      const others = notes.get(line) ?? [];
      const isShown = others.some((note) => note.memory === memory && !link.explicit);
      if (!isShown) notes.set(line, [...others, { memory, link }]);
    }
  }
  return notes;
}

/** Return the first line of each block: a note can only be placed between two of them. */
function blockStarts(count, notes) {
  const regular = Array.from(
    { length: Math.ceil(count / LINES_IN_BLOCK) },
    (_, n) => n * LINES_IN_BLOCK + 1,
  );
  return [...new Set([...regular, ...notes.keys()])].sort((a, b) => a - b);
}

export function Source({ file, span }) {
  const element = useRef();
  const lines = useMemo(() => tokenLines(file.text.replace(/\n$/, ""), file.language), [file.text]);
  const named = useMemo(
    () => new Map(file.definitions.toReversed().map((each) => [each.line, each])),
    [file],
  );
  const notes = notesByLine(file, named);
  const starts = blockStarts(lines.length, notes);
  const focus = useReadingPosition(element, file, span && Math.min(span.first, lines.length));

  const note = (start) => (each) => html`<${Note} ...${each} isChosen=${start === span?.first} />`;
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
          ...${{ start, named, span, focus, tone }}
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
