// A passing word on what was done, with a way to undo it. A warning stays until it is closed.
import { html, useEffect, useState } from "../../vendor/preact.js";
import { store } from "../store.js";
import { Message } from "./basics.js";

const SECONDS_SHOWN = 8;
const MOST_SHOWN = 5;
const current = store([]);
const keepOnly = (isWanted) => current.set(current.get().filter(isWanted));
const hasWarnings = ({ warnings }) => warnings.length > 0;

function show(next) {
  const kept = current.get().filter(({ isKept }) => isKept);
  current.set([...kept, next].slice(-MOST_SHOWN));
}

/** Each takes the place of the last, unless that `isKept`. */
export const toast = (text, { undo, warnings = [], isKept } = {}) =>
  show({ text, undo, warnings, isKept });
export const toastError = (error) => show({ warnings: [error.message], isError: true });

export function Toast() {
  const shown = current.use();
  const [pointedAt, point] = useState();
  const isHeld = shown.includes(pointedAt);
  useEffect(() => {
    if (isHeld || shown.every(hasWarnings)) return;
    const timer = setTimeout(() => keepOnly(hasWarnings), SECONDS_SHOWN * 1000);
    return () => clearTimeout(timer);
  }, [shown, isHeld]);
  function one(each) {
    const close = () => keepOnly((other) => other !== each);
    // The second click of a double click was not aimed at a button that has only just come there.
    const undo = (event) => event.detail < 2 && (close(), each.undo());
    return html`
      <div
        key=${each}
        class=${each.isError ? "toast failed" : "toast"}
        onMouseMove=${() => point(each)}
        onMouseLeave=${() => point(null)}
      >
        <div>${each.text}${each.warnings.map((text) => html`<${Message} text=${text} />`)}</div>
        ${each.undo && html`<button onClick=${undo}>Undo</button>`}
        ${hasWarnings(each) && html`<button onClick=${close}>Close</button>`}
      </div>
    `;
  }
  return html`<div class="toasts" role="status">${shown.map(one)}</div>`;
}
