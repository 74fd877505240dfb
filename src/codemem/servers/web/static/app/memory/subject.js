// The code that a new memory is about: what is in view, wherever that is by the time of saving.
import { call } from "../api.js";
import { route } from "../router.js";
import { store } from "../store.js";
import { targetOf } from "../words.js";

/** What the code view has selected, as `sighting` gives it. */
export const selection = store(null);

/** A target, with what is needed to find it again after its file is edited. */
export const sighting = ({ path, text }, key, line) => ({ target: targetOf(path, key), text, line });

export function subjectInView() {
  const { view, path, options: { tab, node } } = route.get();
  const isGraph = view === "entities" || tab === "graph";
  if (isGraph && node?.startsWith("code:")) return { target: node.slice("code:".length) };
  return selection.get() ?? { target: view === "code" || view === "map" ? path : "" };
}

export const targetNow = async (subject) => (subject.text ? call("carry", subject) : subject.target);
