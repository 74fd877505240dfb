// A passing word on what was done, with a way to undo it. A warning stays until it is closed.
import { html, useEffect } from "../../vendor/preact.js";
import { store } from "../store.js";
import { Message } from "./basics.js";

const SECONDS_SHOWN = 8;
const current = store(null);
const close = () => current.set(null);

export const toast = (text, { undo, warnings = [] } = {}) => current.set({ text, undo, warnings });
export const toastError = (error) => current.set({ warnings: [error.message], isError: true });

export function Toast() {
  const shown = current.use();
  const stays = shown?.warnings.length > 0;
  useEffect(() => {
    const timer = !stays && setTimeout(close, SECONDS_SHOWN * 1000);
    return () => clearTimeout(timer);
  }, [shown]);
  // The second click of a double click was not aimed at a button that has only just appeared.
  const undo = (event) => event.detail < 2 && current.get() === shown && (close(), shown.undo());
  return html`
    <div class="toasts" role="status">
      ${shown && html`
        <div class=${shown.isError ? "toast failed" : "toast"}>
          <div>${shown.text}${shown.warnings.map((text) => html`<${Message} text=${text} />`)}</div>
          ${shown.undo && html`<button onClick=${undo}>Undo</button>`}
          ${stays && html`<button onClick=${close}>Close</button>`}
        </div>
      `}
    </div>
  `;
}
