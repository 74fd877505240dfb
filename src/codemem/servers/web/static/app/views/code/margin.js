// Beside which line each memory of a file is shown.
import { linesIn } from "../../words.js";

const LINES_IN_SIGHT_ABOVE = 4; // The scroll margin in styles/code.css.

/** The lines of the function or the range that a link is on. A class is too large to count. */
function extentOf(link, definition) {
  const [first, last] = linesIn(link.symbol)?.split("-").map(Number) ?? [];
  if (first && link.line) return { first, last };
  if (!definition) return { first: link.line ?? 1, last: 0 };
  return { first: definition.first_line, last: definition.kind === "class" ? 0 : definition.last_line };
}

/**
 * By line, the notes to show there. Those on the whole file, or on code now gone, go first.
 * Those on the code in which the reader `landed` come down to that line, to stay in sight.
 */
export function notesByLine({ path, memories }, named, landed) {
  const notes = new Map();
  for (const memory of memories) {
    for (const link of memory.links.filter((each) => each.path === path)) {
      const definition = named.get(link.line)?.find((each) => each.symbol === link.symbol);
      const { first, last } = extentOf(link, definition);
      const line = first + LINES_IN_SIGHT_ABOVE < landed && landed <= last ? landed : first;
      const others = notes.get(line) ?? [];
      const isShown = others.some((note) => note.memory === memory && !link.explicit);
      if (!isShown) notes.set(line, [...others, { memory, link }]);
    }
  }
  return notes;
}
