// One modal dialog at a time. The browser's own element traps the focus and closes on Escape.
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { store } from "../store.js";
import { Button } from "./basics.js";

const current = store(null);

export const openDialog = (dialog) => current.set(dialog);
export const closeDialog = () => document.querySelector("dialog[open]")?.close();
export const OpenDialog = () => current.use();

/** A dialog that holds typing gives `mayClose`, and is not closed by a click outside it. */
export function Dialog({ title, look = "", mayClose, children }) {
  const element = useRef();
  useLayoutEffect(() => element.current.showModal(), []);
  const leave = () => (mayClose?.() ?? true) && closeDialog();
  // A press that begins inside may end outside, by a drag or because the dialog has shrunk.
  const pressed = useRef();
  const isOutside = ({ target }) => target === element.current && pressed.current === target;
  return html`
    <dialog
      ref=${element}
      class=${look}
      aria-label=${title}
      onClose=${() => current.set(null)}
      onCancel=${(event) => (event.preventDefault(), leave())}
      onPointerDown=${(event) => (pressed.current = event.target)}
      onClick=${(event) => isOutside(event) && event.detail < 2 && !mayClose && leave()}
    >
      <header>
        <h2>${title}</h2>
        <${Button} icon="X" label="Close" look="quiet" onClick=${leave} />
      </header>
      ${children}
    </dialog>
  `;
}
