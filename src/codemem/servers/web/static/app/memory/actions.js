// What one click does to a memory. Each says how it went, and resolves to whether it worked.
import { html } from "../../vendor/preact.js";
import { caughtUp, change } from "../api.js";
import { store } from "../store.js";
import { Button } from "../ui/basics.js";
import { toast, toastError } from "../ui/toast.js";
import { countMemories, headline } from "../words.js";

/** The ids of memories that are being changed, until the page shows the result. */
const busy = store([]);

export async function act(memories, name, args, done, how) {
  const ids = memories.map(({ id }) => id);
  if (ids.some((id) => busy.get().includes(id))) return false;
  busy.set([...busy.get(), ...ids]);
  try {
    announce(done, await change(name, args), how);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  } finally {
    caughtUp().then(() => busy.set(busy.get().filter((id) => !ids.includes(id))));
  }
}

/** A change that can be undone answers with the name of that action. */
export function announce(done, { answer: action, warnings }, { isKept, onUndone } = {}) {
  const undo = async () => (await act([], "undo", { action }, "Undone.")) && onUndone?.();
  toast(done, { undo: typeof action === "string" && undo, warnings, isKept });
}

/** The server refuses if the memory or its code is no longer as it is `seen` here. */
const actOn = (seen, name, args, ...told) => act([seen], name, { seen, ...args }, ...told);

export const forget = (memory) =>
  actOn(memory, "forget", {}, `Forgot “${brief(memory)}”`, { isKept: true });
export const restore = (memory) => act([memory], "restore", { id: memory.id }, "Restored.");
export const share = (memory) =>
  actOn(memory, "share", {}, "Shared. Commit its file to publish it.");
export const markDone = (memory) => actOn(memory, "done", {}, "Marked as done.");
export const supersede = (memory, successor) =>
  actOn(memory, "supersede", { successor: successor.id }, `Retired “${brief(memory)}”`);
export const unlink = (memory, link) =>
  actOn(memory, "unlink", { target: link.stored_as }, "Link removed.");
export const relink = (memory, link, target) =>
  actOn(memory, "relink", { old: link.stored_as, target }, "Linked.");
export const confirm = (memory) => act([memory], "confirm", { seen: [memory] }, "Confirmed.");
export const confirmMinor = (seen) =>
  act(seen, "confirm", { seen }, `Confirmed ${countMemories(seen.length)}.`);

const brief = (memory) => headline(memory).replace(/\s+/g, " ").replace(/^(.{48}).{2,}/u, "$1…");

/** A button that changes a memory. A double click counts once, whatever is under it by then. */
export const Action = ({ memory, onClick, ...attributes }) => html`
  <${Button}
    disabled=${busy.use().includes(memory.id) || !onClick}
    onClick=${(event) => event.detail < 2 && onClick()}
    ...${attributes}
  />
`;
