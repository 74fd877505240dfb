// Single-key shortcuts. They stand aside while someone types, or a dialog is open.
import { useLayoutEffect } from "../vendor/preact.js";

const REPEATING = ["j", "k"]; // Holding down any other must not settle a whole queue.

export function useKeys(actions) {
  useLayoutEffect(() => {
    function onKey(event) {
      const isCommand = event.metaKey || event.ctrlKey;
      const action = actions[isCommand ? `Mod+${event.key}` : event.key];
      const isTyping = !isCommand && event.target.closest?.("input, textarea, select");
      if (!action || event.altKey || isTyping || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (!event.repeat || REPEATING.includes(event.key)) action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/** A form's key handler: Ctrl+Enter or ⌘+Enter submits it. */
export function submitOnCommandEnter(event) {
  if (event.key !== "Enter") return;
  const isCommand = event.metaKey || event.ctrlKey;
  // Held down, the key would answer the conflict that its first press ran into.
  if (event.repeat && !event.target.matches("textarea")) event.preventDefault();
  if (isCommand && !event.repeat) event.currentTarget.requestSubmit();
}
