// Goes from note to note in the margin, and edits the one in hand.
import { html } from "../../../vendor/preact.js";
import { useKeys } from "../../keys.js";
import { Button } from "../../ui/basics.js";
import { countMemories } from "../../words.js";

const READING_OFFSET = 100; // The scroll margin in styles/code.css.

const allNotes = () => [...document.querySelectorAll(".note")];
const pane = () => document.querySelector(".source").parentElement.getBoundingClientRect();

function notesInSight() {
  const { top, bottom } = pane();
  const isInSight = (box) => box.bottom > top && box.top < bottom;
  return allNotes().filter((note) => isInSight(note.getBoundingClientRect()));
}

const focusedAmong = (notes) => notes.find((note) => note.contains(document.activeElement));

/** Go on from the note in hand, or else from the reading position. It wraps round at the ends. */
function step(direction) {
  const notes = direction < 0 ? allNotes().reverse() : allNotes();
  const focused = focusedAmong(notesInSight());
  const position = pane().top + READING_OFFSET;
  const isAhead = (note) => (note.getBoundingClientRect().top - position) * direction > 2;
  const next = (focused ? notes[notes.indexOf(focused) + 1] : notes.find(isAhead)) ?? notes[0];
  next.focus({ preventScroll: true });
  next.scrollIntoView();
}

function editNoteInHand() {
  const notes = notesInSight();
  const note = focusedAmong(notes) ?? notes.find((each) => each.ariaCurrent === "true") ?? notes[0];
  note?.querySelector("[aria-label=Edit]")?.click();
}

export function NoteStepper({ count }) {
  useKeys({ j: () => step(1), k: () => step(-1), e: editNoteInHand });
  const button = (icon, label, direction) => html`
    <${Button} icon=${icon} label=${label} look="quiet small" onClick=${() => step(direction)} />
  `;
  return html`
    <span class="hint wide-only">${countMemories(count)}</span>
    ${button("ChevronUp", "Previous memory", -1)}${button("ChevronDown", "Next memory", 1)}
  `;
}
