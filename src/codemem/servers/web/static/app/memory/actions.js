// What one click does to a memory. Each says how it went, and resolves to whether it worked.
import { html } from "../../vendor/preact.js";
import { caughtUp, change } from "../api.js";
import { store } from "../store.js";
import { Button } from "../ui/basics.js";
import { toast, toastError } from "../ui/toast.js";
import { countMemories } from "../words.js";

/** The ids of memories that are being changed, until the page shows the result. */
const busy = store([]);

async function act(memories, name, args, done) {
  const ids = memories.map(({ id }) => id);
  if (ids.some((id) => busy.get().includes(id))) return false;
  busy.set([...busy.get(), ...ids]);
  try {
    announce(done, await change(name, args));
    return true;
  } catch (error) {
    toastError(error);
    return false;
  } finally {
    caughtUp().then(() => busy.set(busy.get().filter((id) => !ids.includes(id))));
  }
}

/** A change that can be undone answers with the name of that action. */
export function announce(done, { answer: action, warnings }) {
  const undo = typeof action === "string" && (() => act([], "undo", { action }, "Undone."));
  toast(done, { undo, warnings });
}

const actOn = (memory, name, args, done) => act([memory], name, { id: memory.id, ...args }, done);

export const forget = (memory) => actOn(memory, "forget", {}, "Memory forgotten.");
export const share = (memory) =>
  actOn(memory, "share", {}, "Shared. Commit its file to publish it.");
export const markDone = (memory) => actOn(memory, "done", {}, "Marked as done.");
export const unlink = (memory, link) =>
  actOn(memory, "unlink", { target: link.stored_as }, "Link removed.");
export const relink = (memory, link, target) =>
  actOn(memory, "relink", { old: link.stored_as, target }, "Linked.");
export const confirm = (memory) => act([memory], "confirm", { ids: asShown(memory) }, "Confirmed.");
export function confirmMinor(memories) {
  const args = { ids: memories.flatMap(asShown) };
  return act(memories, "confirm", args, `Confirmed ${countMemories(memories.length)}.`);
}

/** Names a memory's changed code as the page has it, so that no later change is vouched for. */
function asShown({ id, links }) {
  const changed = links.filter((link) => link.fingerprint);
  return changed.length ? changed.map((link) => `${id}@${link.fingerprint}`) : [id];
}

/** A button that changes a memory. A double click counts once, whatever is under it by then. */
export const Action = ({ memory, onClick, ...attributes }) => html`
  <${Button}
    disabled=${busy.use().includes(memory.id)}
    onClick=${(event) => event.detail < 2 && onClick()}
    ...${attributes}
  />
`;
